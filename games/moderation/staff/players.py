"""Players, their sanctions, notices on show, and the log."""

from typing import Any

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import Sanction, User
from accounts.names import search_pattern
from games.display.drawing import draw
from games.models import LogLine, Notice
from games.moderation import log

from .actions import ACTIONS
from .base import ReadOnly, action_link, time_column
from .queries import dossier, people_called


@admin.register(User)
class PlayerAdmin(ReadOnly):
    list_display = ("player", "in_force", time_column("date_joined", _("When")))
    list_filter = ("is_guest", "is_staff")
    search_fields = ("username",)

    def search(self, rows: QuerySet[Any], term: str) -> QuerySet[Any]:
        return rows.filter(pk__in=people_called(term))

    @admin.display(description=_("Player"))
    def player(self, user: User) -> str:
        return log.label(user)

    @admin.display(description=_("State"))
    def in_force(self, user: User) -> str:
        return draw("admin/moderation/sanction_tags.html", cache=False, player=user)

    def change_view(self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any) -> HttpResponse:
        user = self.find(request, object_id)
        return self.page(request, "player", title=log.label(user), **dossier(request, user))


@admin.register(Sanction)
class SanctionAdmin(ReadOnly):
    list_display = ("user", "kind", "reason", time_column("began_at", _("When")), "ends")
    list_display_links = None
    list_select_related = ("user",)
    list_filter = ("kind",)
    search_fields = ("user",)

    def search(self, rows: QuerySet[Any], term: str) -> QuerySet[Any]:
        return rows.filter(user__in=people_called(term))

    @admin.display(description=_("State"))
    def ends(self, sanction: Sanction) -> str:
        in_force = not sanction.lifted_at and (sanction.until is None or sanction.until > timezone.now())
        back = reverse("admin:accounts_sanction_changelist")
        context = {"sanction": sanction, "in_force": in_force, "may_act": True, "back": back}
        return draw("admin/moderation/ends.html", cache=False, **context)


@admin.register(Notice)
class NoticeAdmin(ReadOnly):
    list_display = ("text", "room", time_column("expires_at", _("Until")), "take_down")
    list_display_links = None
    list_select_related = ("room",)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Notice]:
        return Notice.objects.filter(user=None, expires_at__gt=timezone.now())

    @admin.display(description="")
    def take_down(self, notice: Notice) -> str:
        return action_link("withdraw", notice.pk, "admin:games_notice_changelist")


@admin.register(LogLine)
class LogAdmin(ReadOnly):
    list_display = (time_column("at", _("When")), "actor_name", "what", "subject", "reason", "detail")
    list_display_links = None
    search_fields = ("subject",)

    def search(self, rows: QuerySet[Any], term: str) -> QuerySet[Any]:
        return rows.filter(
            Q(actor_name__iexact=term)
            | Q(subject__iregex=search_pattern(term))
            | Q(reason__iregex=search_pattern(term))
        )

    @admin.display(description=_("what"))
    def what(self, line: LogLine) -> str:
        return str(ACTIONS[line.action].title)
