"""A room with all that is on its table, read in a fixed number of queries."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum
from typing import Any, Self

from django.db.models import Model, Subquery
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.names import namesake_numbers, numbered
from courtpiece_site.refusals import Busy, Forbidden, Refused
from games import rules
from games.display.lineup import Lineup
from games.display.scene import Player
from games.models import Kind, Match, Member, Room, Seat

from .errors import RoomUnreadable
from .prepared import Prepared, read, write

ROOM = Prepared(lambda: Room.objects.filter(pk=1))
# Nothing is joined here: after waiting for a lock, PostgreSQL rereads only the locked row.
LOCKED_ROOM = Prepared(lambda: Room.objects.select_for_update(no_key=True).filter(pk=1))
_ROOM_IF_FREE = Prepared(lambda: Room.objects.select_for_update(no_key=True, skip_locked=True).filter(pk=1))
_NOT_FOR_THE_TABLE = ("user__password", "user__email", "user__last_login", "user__date_joined")
_CONTENTS: tuple[Prepared[Any], ...] = (
    Prepared(lambda: Seat.objects.filter(room=1)),
    Prepared(lambda: Member.objects.select_related("user").defer(*_NOT_FOR_THE_TABLE).filter(room=1)),
    Prepared(
        lambda: Match.objects.select_related("current_round").filter(
            pk=Subquery(Room.objects.filter(pk=1).values("match"))
        )
    ),
)


class Phase(StrEnum):
    WAITING = "waiting"
    CALLING = "calling"
    PLAYING = "playing"
    ROUND_OVER = "round-over"
    MATCH_OVER = "match-over"


@dataclass
class Table:
    room: Room
    seats: list[Seat]
    members: dict[int, Member]
    """By user id."""
    former: dict[int, Member]
    """Those who have left."""
    match: Match | None
    round: rules.Round | None
    """The latest round with all four hands. Nothing but its views may leave the server."""
    now: datetime
    talk_changed: bool = False
    only_a_move: bool = False
    """Nothing has changed but the play within a round, so the surroundings need not be drawn again."""
    only_for: int | None = None
    """The one user to whom the change shows, if nobody else's page need be drawn."""
    memo: dict[str, Any] = field(default_factory=dict)
    """Where drawers keep what they read once for all viewers."""
    unsaved: dict[Model, set[str]] = field(default_factory=dict)
    new_rows: list[Model] = field(default_factory=list)
    """To be added along with what is unsaved."""

    @classmethod
    def load(cls, room: Room) -> Self:
        return cls._of(room, *read(room.pk, *_CONTENTS))

    @classmethod
    def find(cls, room_id: int, *, lock: bool = False, wait: bool = True) -> Self | None:
        rooms, *contents = read(room_id, (LOCKED_ROOM if wait else _ROOM_IF_FREE) if lock else ROOM, *_CONTENTS)
        if not rooms and not wait and Room.objects.filter(pk=room_id).exists():
            raise Busy
        return cls._of(rooms[0], *contents) if rooms else None

    @classmethod
    def find_readable(cls, room_id: int) -> Self | None:
        try:
            return cls.find(room_id)
        except RoomUnreadable:
            return None

    @classmethod
    def _of(cls, room: Room, seats: list[Seat], members: list[Member], matches: list[Match]) -> Self:
        match = matches[0] if matches else None
        try:
            in_force = match.rules if match else rules.Rules.from_dict(room.rules)
            round = match.current_round.replay(in_force) if match and match.current_round else None
            if len(seats) != len(rules.SEATS):
                raise ValueError(f"the room has {len(seats)} seats")
        except (ValueError, LookupError, TypeError, AttributeError) as error:
            raise RoomUnreadable from error
        return cls(
            room=room,
            seats=seats,
            members={member.user_id: member for member in members if not member.left},
            former={member.user_id: member for member in members if member.left},
            match=match,
            round=round,
            now=timezone.now(),
        )

    def save_later(self, row: Model, fields: Iterable[str]) -> None:
        """Save these fields along with the room, at the end of the edit. Until then queries do not see them."""
        self.unsaved.setdefault(row, set()).update(fields)

    def save_now(self) -> None:
        """Write all that was left for later, in one trip."""
        write(self.unsaved, self.new_rows)
        self.unsaved, self.new_rows = {}, []

    @property
    def rules(self) -> rules.Rules:
        return self.match.rules if self.match else rules.Rules.from_dict(self.room.rules)

    @property
    def running(self) -> Match | None:
        """The match, unless there is none or it has ended."""
        return self.match if self.match and not self.match.ended_at else None

    @property
    def position(self) -> tuple[str, int] | None:
        """Changes with every deal and action, and with nothing else."""
        return (self.match.pk, self.match.seq) if self.match else None

    @property
    def phase(self) -> Phase:
        if self.match and self.match.ended_at:
            return Phase.MATCH_OVER
        if self.round is None:
            return Phase.WAITING
        if self.round.board.ending:
            return Phase.ROUND_OVER
        return Phase.CALLING if self.round.board.calling else Phase.PLAYING

    @property
    def turn(self) -> Seat | None:
        number = self.round.board.turn if self.round and self.running else None
        return None if number is None else self.seats[number]

    @property
    def halted(self) -> bool:
        return bool(self.running and (self.running.paused_at or self.running.deserted_at))

    @property
    def people(self) -> list[Seat]:
        """The seats that belong to people."""
        return [seat for seat in self.seats if seat.user_id]

    @property
    def watchers(self) -> list[Member]:
        return [m for m in self.members.values() if not m.removed and not self.seat_of(m.user_id)]

    def seat_of(self, user_id: int | None) -> Seat | None:
        for seat in self.seats:
            if user_id and seat.user_id == user_id:
                return seat
        return None

    def person(self, user_id: int) -> Player:
        """Somebody who is or was in the room, under a name that nobody else in it has."""
        everyone = sorted([*self.members.values(), *self.former.values()], key=lambda member: member.pk)
        ranked = self.room.kind == Kind.RANKED
        names = {m.user_id: m.user.username if ranked and not m.user.is_guest else m.user.name for m in everyone}
        number = dict(zip(names, namesake_numbers(names.values()), strict=True))[user_id]
        return Player(numbered(names[user_id], number), namesake=number)

    def lineup(self) -> Lineup:
        assert self.match
        if "lineup" not in self.memo:
            self.memo["lineup"] = Lineup.of(self.match)
        lineup: Lineup = self.memo["lineup"]
        return lineup

    def member_at(self, seat: Seat) -> Member | None:
        return self.members.get(seat.user_id) if seat.user_id else None

    def is_online(self, seat: Seat) -> bool:
        return bool((member := self.member_at(seat)) and member.online)

    def is_host(self, user_id: int | None) -> bool:
        return self.room.kind == Kind.FRIENDS and user_id is not None and user_id == self.room.host_id

    def admits(self, user_id: int | None) -> bool:
        """Whether this user may see the table now. Every view, command and broadcast asks."""
        member = self.members.get(user_id) if user_id else None
        if member is None or member.removed or self.room.closed_at or not member.user.is_active:
            return False
        if member.user.is_banned:
            return False
        return bool(self.seat_of(user_id) or self.is_host(user_id) or member.unseated or self.room.watchers_allowed)

    def require_admitted(self, user_id: int) -> None:
        if not self.admits(user_id):
            raise Forbidden(_("You are no longer in this room."))

    def require_seat(self, user_id: int) -> Seat:
        if (seat := self.seat_of(user_id)) is None:
            raise Forbidden(_("Only the players at this table can do that."))
        return seat

    def require_match(self) -> Match:
        if self.running is None:
            raise Refused(_("No match is being played here now."))
        return self.running
