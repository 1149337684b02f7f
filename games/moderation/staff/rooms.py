"""Live rooms: the list, one room, and its table as a spectator sees it."""

from typing import Any

from csp.constants import SELF
from csp.decorators import csp_replace
from django.contrib import admin
from django.db.models import Count, OuterRef, Prefetch, Q, QuerySet, Subquery
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import URLPattern, path
from django.utils.timesince import timesince
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _
from django.views.decorators.clickjacking import xframe_options_sameorigin

from courtpiece_site.core.refusals import Forbidden
from games.display.drawing import draw, isolated, joined
from games.display.rules_text import stored_title
from games.display.table import draw_table
from games.display.wording import worded_for
from games.live.disclosure import play_withheld
from games.live.scenes import scene_for
from games.live.table import Table
from games.models import Member, Report, Room, Seat
from games.moderation.rights import may_act_on

from .base import ReadOnly
from .queries import cases_for, live_rooms, people_called, staff_of

LINES_SHOWN = 100


@admin.register(Room)
class RoomAdmin(ReadOnly):
    list_display = ("code", "state", "game", "sitters", "age", "open_reports")
    list_filter = ("kind",)
    search_fields = ("code",)
    search_help_text = _("A room's code, or a player's name")
    change_list_template = "admin/moderation/live_list.html"

    def get_queryset(self, request: HttpRequest) -> QuerySet[Room]:
        reports = Report.objects.filter(room=OuterRef("pk"), case__in=cases_for(request).filter(state="open"))
        return (
            Room.objects.annotate(reported=Subquery(reports.values("room").annotate(n=Count("pk")).values("n")))
            .select_related("match")
            .prefetch_related(Prefetch("seats", Seat.objects.select_related("user")))
        )

    def get_search_results(self, request: HttpRequest, queryset: QuerySet[Any], search_term: str) -> tuple[Any, bool]:
        if term := search_term.strip()[:100]:
            theirs = Member.objects.filter(user__in=people_called(term)).values("room")
            return queryset.filter(Q(code=term.upper()) | Q(pk__in=theirs, closed_at=None)), False
        return queryset.filter(pk__in=live_rooms()), False

    def changelist_view(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> HttpResponse:
        return super().changelist_view(request, {"title": _("Live rooms")})

    @admin.display(description=_("State"))
    def state(self, room: Room) -> str:
        return draw("admin/moderation/state.html", cache=False, room=room)

    @admin.display(description=_("Rules"))
    def game(self, room: Room) -> str:
        return f"{stored_title(room.rules)} · {room.get_kind_display()}"

    @admin.display(description=_("Seats"))
    def sitters(self, room: Room) -> str:
        return joined(
            (isolated(seat.user.name) if seat.user else str(_("Computer")) for seat in room.seats.all()), ", "
        )

    @admin.display(description=_("Age"))
    def age(self, room: Room) -> str:
        return timesince(room.created_at, depth=1)

    @admin.display(description=_("Open reports"))
    def open_reports(self, room: Any) -> str:
        return draw("admin/moderation/count.html", count=room.reported or 0)

    def get_urls(self) -> list[URLPattern]:
        # The table has its own style sheets, so the room's page shows it in a frame.
        view: Any = self.table_view
        framed = xframe_options_sameorigin(csp_replace({"frame-ancestors": [SELF]})(view))
        table = path("<int:room_id>/table/", self.admin_site.admin_view(framed), name="games_room_table")
        return [table, *super().get_urls()]

    def change_view(self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any) -> HttpResponse:
        room = self.find(request, object_id)
        actor = staff_of(request)
        members = room.members.filter(removed=False, left=False).select_related("user")
        seated = {seat.user_id for seat in room.seats.all()}
        chat = room.messages.select_related("author").order_by("-pk")[:LINES_SHOWN]
        return self.page(
            request,
            "room",
            title=_("Room %(code)s") % {"code": room.code},
            room=room,
            game=self.game(room),
            members=[(each, each.user_id in seated, may_act_on(actor, each.user)) for each in members],
            chat=[(message, may_act_on(actor, message.author)) for message in chat],
            cases=cases_for(request).filter(state="open", reports__room=room).distinct(),
        )

    def table_view(self, request: HttpRequest, room_id: int) -> HttpResponse:
        room = self.find(request, str(room_id))
        if room.match and (reason := play_withheld(room.match, None, room.match.current_round)):
            raise Forbidden(reason)
        with worded_for(get_language(), False):
            parts = draw_table(scene_for(Table.load(room), None))
            return render(request, "admin/moderation/table.html", {"parts": parts})
