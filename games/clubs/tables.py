"""A club's tables: the kind of room, finding a member a seat, and turning a friends' room into a club."""

from datetime import timedelta

from django.db import transaction
from django.db.models import Prefetch
from django.utils.translation import gettext as _

from accounts.blocks import blocks_of
from accounts.models import User
from courtpiece_site.core.limits import ROOMS_BY_USER
from courtpiece_site.core.refusals import Forbidden, Refused
from games.display.drawing import draw
from games.live.capacity import require_capacity
from games.live.editing import editing
from games.live.matches import create_room, hand_seat_to
from games.live.modes import room_mode
from games.live.table import Table
from games.models import Club, ClubPlayer, Kind, Match, Member, Participant, Room
from games.models.club import MAX_CLUB_NAME
from games.rooms import friends_page, seating
from games.rooms.friends import Friends
from games.rooms.host_commands import to_lobby
from games.rooms.setup import Setup

from . import membership
from .entries import enter_match
from .membership import State

MOST_TABLES = 10
GONE_HOME_AFTER = timedelta(minutes=10)
"""Between matches, somebody who has been away this long gives up their seat to whoever comes."""


@room_mode
class ClubTable(Friends):
    kind, label = Kind.CLUB, Kind.CLUB.label
    can_be_listed = False

    def closed_to(self, table: Table, user_id: int | None) -> str | None:
        if not (
            user_id and ClubPlayer.objects.filter(club=table.room.club_id, user=user_id, state=State.MEMBER).exists()
        ):
            return _("This table is for the members of a club. Ask one of them for the club's link.")
        return super().closed_to(table, user_id)

    def invitation(self, table: Table) -> tuple[str, str]:
        club = _club_of(table)
        return call_of(club) if club else super().invitation(table)

    def match_columns(self, table: Table) -> dict[str, object]:
        club = _club_of(table)
        own_rules = club and club.setup["rules"] | {"target": 0} == table.room.rules | {"target": 0}
        return {"club": club, "rules_name": club.rules_name if club and own_rules else ""}

    def after_match(self, table: Table, match: Match) -> None:
        super().after_match(table, match)
        enter_match(match)

    @staticmethod
    def what_next(table: Table, viewer: Member) -> str:
        link = draw("clubs/ledger_link.html", club_id=table.room.club_id) if table.room.club_id else ""
        return friends_page.rematch(table, viewer) + link


def _club_of(table: Table) -> Club | None:
    """Read afresh, since a table outlives a change to its club."""
    return Club.objects.filter(pk=table.room.club_id).first()


def call_of(club: Club) -> tuple[str, str]:
    return club.invitation, _("Rung at %(club)s! Come and take your seat:") % {"club": f"\u2068{club.name}\u2069"}


def open_rooms(club: Club) -> list[Room]:
    present = Prefetch("members", Member.objects.filter(left=False, removed=False).select_related("user"))
    rooms = club.rooms.filter(closed_at=None, set_aside_at=None).order_by("pk")
    return list(rooms.select_related("match").prefetch_related("seats", present))


def sit(club: Club, user: User, wanted: str = "") -> Room:
    """Under the club's lock. `wanted` is a room's code, or "new"; otherwise the table that needs them most."""
    rooms = open_rooms(club)
    own = next((room for room in rooms if any(seat.user_id == user.pk for seat in room.seats.all())), None)
    if own and wanted and wanted != own.code:
        with editing(own.pk) as table:
            if table.running:
                raise Refused(_("You are in a match at another of the club's tables. Leave that one first."))
            seating.leave(table, user.pk)
    if wanted:
        choices = [room for room in rooms if room.code == wanted]
    else:
        choices = sorted(rooms, key=lambda room: (room != own, not _lacks_a_player(room)))
    for room in choices:
        with editing(room.pk) as table:
            if (reason := seating.barrier(table, user.pk)) and not table.seat_of(user.pk):
                if wanted:
                    raise Forbidden(reason)
                continue
            _seat(table, club, user)
        return room
    return _open_another(club, user, len(rooms))


def _lacks_a_player(room: Room) -> bool:
    """People are there, and fewer than four."""
    online = {member.user_id for member in room.members.all() if member.online}
    return 0 < sum(seat.user_id in online for seat in room.seats.all()) < 4


def _seat(table: Table, club: Club, user: User) -> None:
    def gone(member: Member) -> bool:
        return bool(member.offline_since and member.offline_since < table.now - GONE_HOME_AFTER)

    present = [member for member in table.members.values() if not member.removed]
    if not table.running and all(map(gone, present)):
        # A new evening.
        to_lobby(table)
        table.room.host_id, table.room.locked = None, False
        for name, value in club.setup.items():
            setattr(table.room, name, value)
    away = [] if table.running else [member for member in present if gone(member) and member.user_id != user.pk]
    for member in away:
        if seat := table.seat_of(member.user_id):
            hand_seat_to(table, seat, None)
        if table.is_host(member.user_id):
            table.room.host_id = None
        seating.mark_left(table, member)
    seating.enter(
        table, user, to_play=not seating.no_seat(table, user.pk), wanted=_usual_seat(club, user), unasked=True
    )
    table.room.host_id = table.room.host_id or user.pk
    if not (member := table.members[user.pk]).online:
        member.offline_since = table.now


def _usual_seat(club: Club, user: User) -> int | None:
    played = Participant.objects.filter(user=user, match__club=club).order_by("-began_at")
    return played.values_list("seat", flat=True).first()


def _open_another(club: Club, user: User, open_now: int) -> Room:
    if open_now >= MOST_TABLES:
        raise Refused(_("A club can have up to %(count)d tables at once.") % {"count": MOST_TABLES})
    ROOMS_BY_USER.spend(user.pk)
    require_capacity()
    own = _usual_seat(club, user) or 0
    sitters = [user if seat == own else None for seat in range(4)]
    return create_room(sitters, kind=Kind.CLUB, club=club, host=user, watchers_allowed=True, **club.setup)


@transaction.atomic
def found_from(room: Room, founder: User) -> Club:
    """Those who have played in this room become a club, with its matches. A second tap finds that club."""
    with editing(room.pk) as table:
        table.require_admitted(founder.pk)
        if club := _club_of(table):
            return club
        played = Participant.objects.filter(match__room=room).exclude(user=None)
        if not (table.mode.can_be_listed and table.match and played.filter(user=founder).exists()):
            raise Forbidden(_("Only those who have played a match among friends here can make a club of it."))
        name = _("%(name)s's table") % {"name": founder.name}
        club = membership.found(founder, name[:MAX_CLUB_NAME], Setup.of_room(table.room))
        unwilling = blocks_of(founder.pk)
        for user in User.objects.filter(pk__in=played.values("user")).exclude(pk=founder.pk).order_by("pk"):
            joins = table.admits(user.pk) and user.pk not in unwilling and membership.has_room_for_a_club(user)
            player = club.players.create(user=user, state=State.MEMBER if joins else State.LEFT)
            if joins:
                membership.tell_player(player, "club_founded")
        table.room.kind, table.room.club_id = Kind.CLUB, club.pk
        table.room.listed, table.room.watchers_allowed = False, True
        table.match.club_id = club.pk
        room.matches.update(club=club)
        for match in room.matches.all():
            enter_match(match)
    return club
