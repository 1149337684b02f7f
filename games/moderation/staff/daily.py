"""Entries in the daily deals. Staff see a percentage, and no result or card."""

from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from games.daily.days import DayOfPlayer
from games.display.percentages import rounded
from games.models import DailyEntry
from games.models.daily import DEALS_A_DAY

from .base import ReadOnly, action_link


@admin.register(DailyEntry)
class DailyEntryAdmin(ReadOnly):
    list_display = ("player", "date", "result", "measures")
    search_fields = ("user",)
    search_help_text = _("Username")

    def get_queryset(self, request: Any) -> QuerySet[DailyEntry]:
        return DailyEntry.objects.select_related("user").prefetch_related("day__deals")

    def search(self, rows: QuerySet[Any], term: str) -> QuerySet[Any]:
        return rows.filter(user=User.by_handle(term))

    @admin.display(description=_("Player"))
    def player(self, entry: DailyEntry) -> str:
        return entry.user.full_label

    @admin.display(description=_("When"))
    def date(self, entry: DailyEntry) -> str:
        return str(entry.day_id)

    @admin.display(description=_("Result"))
    def result(self, entry: DailyEntry) -> str:
        percentage = DayOfPlayer(entry, list(entry.day.deals.all())).percentage
        return f"{rounded(percentage or 0, 1)}% · {len(entry.results)}/{DEALS_A_DAY}"

    @admin.display(description="")
    def measures(self, entry: DailyEntry) -> str:
        action = "reinstate" if entry.struck_at else "strike" if entry.counts else ""
        return action and action_link(action, entry.pk, "admin:games_dailyentry_changelist")
