"""Play online: one tap finds a seat with other people, at a table that belongs to none of them."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import timedelta
from functools import partial

from django.db import transaction
from django.db.models import Count, F, Q
from django.utils import timezone

from accounts.models import User
from courtpiece_site.core.limits import ROOMS_BY_USER
from courtpiece_site.core.refusals import Refused
from games.display.drawing import draw
from games.display.wording import gettext as _
from games.live.capacity import require_capacity
from games.live.editing import editing
from games.live.matches import begin_match, create_room
from games.live.modes import room_mode
from games.live.registry import Step, Timer
from games.live.table import Table
from games.models import Heartbeat, Kind, Member, Room
from games.notices.sending import notify
from games.room_base import news, seating
from games.room_base.opening import require_time_for_a_match
from games.room_base.setup import Setup
from games.rules import PRESETS, SEATS

from .friends import Friends

SETUP = Setup(replace(PRESETS["classic"].rules, target=3), toss=True, clock=20)
ON_THE_WAY = timedelta(seconds=30)
"""Somebody who has just been given a seat counts as there while their page loads."""
SEAT_KEPT = timedelta(minutes=2)
"""For somebody who is away while others play on."""
MOST_TRIED = 12


@room_mode
class OpenTable(Friends):
    """It has no host, so nobody can remove, lock or end for the others."""

    kind, label = Kind.OPEN, Kind.OPEN.label
    has_host = can_pause = can_open_to_anyone = can_become_a_club = False
    can_change_speed = can_change_levels = can_give_seat = False

    def may_start(self, table: Table, user_id: int) -> bool:
        return table.seat_of(user_id) is not None

    def timers(self, table: Table) -> Iterator[Timer]:
        if not any(table.is_online(seat) and not seat.held_since for seat in table.player_seats):
            return
        for seat in table.player_seats:
            member = table.members[seat.user_id or 0]
            if away := seat.held_since if table.running else member.offline_since:
                yield Timer(
                    f"free {seat.number}", away + SEAT_KEPT, partial(_plan_to_free, member.user_id), penalty=True
                )

    @staticmethod
    def menu(table: Table, viewer: Member) -> str:
        leaving = {"leave_label": _("Leave the room"), "leave_warning": _("The computer will take your seat.")}
        return draw("rooms/menu.html", **leaving) + draw("rooms/open_table.html", in_menu=True)

    @staticmethod
    def requests(table: Table, viewer: Member) -> str:
        """Somebody who asked for people and got computers is told why, during the first round."""
        is_first_round = table.running and table.running.score == (0, 0)
        return draw("rooms/open_table.html") if is_first_round and len(table.player_seats) == 1 else ""

    @staticmethod
    def what_next(table: Table, viewer: Member) -> str:
        return draw("rooms/again.html", online=True)


def _plan_to_free(user_id: int) -> Step:
    def free(table: Table) -> None:
        seating.leave(table, user_id)
        notify(user_id, news.SeatGivenAway(table.room))

    return free


@transaction.atomic
def find_a_seat(user: User) -> Room:
    """The open table at which they already sit; or the fullest with a seat for them; or else a new one."""
    User.require_lock(user.pk)
    # Writing a row holds its lock, so two who ask at the same moment end up at one table.
    Heartbeat.beat("play online", timezone.now())
    in_use = Room.objects.filter(closed_at=None, set_aside_at=None)
    own = in_use.filter(kind=Kind.OPEN, seats__user=user).order_by("-changed_at").first()
    if own and own.match and not own.match.ended_at:
        return own
    ROOMS_BY_USER.spend(user.pk)
    require_time_for_a_match(user.pk)
    if own:
        with suppress(Refused), editing(own.pk) as table:
            seating.leave(table, user.pk)
    for room in _with_people_and_a_seat(user):
        with suppress(Refused), editing(room.pk) as table:
            if table.room.listed:
                seating.enter(table, user, to_play=True)
                return room
    require_capacity()
    room = create_room([user, None, None, None], kind=Kind.OPEN, listed=True, **SETUP.columns())
    with editing(room.pk) as table:
        begin_match(table)
    return room


def _with_people_and_a_seat(user: User) -> list[Room]:
    """Not one from which its host has unseated them, since there they would have to ask."""
    is_there = Q(offline_since=None) | Q(offline_since__gt=timezone.now() - ON_THE_WAY)
    there = Member.objects.filter(is_there, room__listed=True, room__seats__user=F("user"))
    rooms = Room.objects.filter(pk__in=there.values("room"), closed_at=None, set_aside_at=None)
    rooms = rooms.filter(locked=False, locked_by_staff=False).exclude(seats__user=user)
    rooms = rooms.exclude(pk__in=user.memberships.filter(Q(removed=True) | Q(unseated=True)).values("room"))
    counted = rooms.annotate(people=Count("seats__user")).filter(people__lt=len(SEATS))
    return list(counted.order_by("-people", "pk")[:MOST_TRIED])
