"""Tournaments, by name."""

from typing import Any

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.utils.translation import gettext_lazy as _

from accounts.names import search_pattern
from games.display.drawing import joined
from games.models import Event
from games.moderation.event_actions import names_in

from .base import ReadOnly, action_link, time_column


@admin.register(Event)
class EventAdmin(ReadOnly):
    list_display = ("name", time_column("changed_at", _("When")), "measures")
    fields = ("written", "measures")
    search_fields = ("name",)
    ordering = ("-changed_at",)

    def search(self, rows: QuerySet[Any], term: str) -> QuerySet[Any]:
        return rows.filter(Q(name__iregex=search_pattern(term)) | Q(pk=term.lower()))

    @admin.display(description=_("Name"))
    def written(self, event: Event) -> str:
        return names_in(event)

    @admin.display(description="")
    def measures(self, event: Event) -> str:
        names = ("reset-event", "call-off-event")
        return joined((action_link(name, event.pk, "admin:games_event_changelist") for name in names), " ")
