"""Clubs and scorepads, by name."""

from typing import Any

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.utils.translation import gettext_lazy as _

from accounts.names import search_pattern
from games.display.drawing import joined
from games.models import Club, Scorepad
from games.moderation.club_actions import names_in

from .base import ReadOnly, action_link, time_column


@admin.register(Club)
class ClubAdmin(ReadOnly):
    list_display = ("name", "rules_name", time_column("founded_at", _("When")), "measures")
    fields = ("written", "measures")
    search_fields = ("name",)
    ordering = ("-founded_at",)

    def search(self, rows: QuerySet[Any], term: str) -> QuerySet[Any]:
        return rows.filter(Q(name__iregex=search_pattern(term)) | Q(pk=term.lower()))

    @admin.display(description=_("Name"))
    def written(self, club: Club) -> str:
        return names_in(club)

    @admin.display(description="")
    def measures(self, club: Club) -> str:
        return joined(
            (action_link(name, club.pk, "admin:games_club_changelist") for name in ("reset-club", "close-club")), " "
        )


@admin.register(Scorepad)
class ScorepadAdmin(ReadOnly):
    list_display = ("__str__", time_column("changed_at", _("When")), "measures")
    fields = ("__str__", "measures")
    search_fields = ("id",)
    ordering = ("-changed_at",)

    def search(self, rows: QuerySet[Any], term: str) -> QuerySet[Any]:
        return rows.filter(pk=term.lower())

    @admin.display(description="")
    def measures(self, pad: Scorepad) -> str:
        return action_link("reset-scorepad", pad.pk, "admin:games_scorepad_changelist")
