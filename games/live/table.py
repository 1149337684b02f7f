"""The state of a room: its rows, and the round that they describe."""

from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum
from typing import Self

from django.db.models import Model
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.names import namesake_numbers, numbered
from courtpiece_site.core.refusals import Forbidden, Refused
from games import rules
from games.display.scene import Player
from games.models import Match, Member, Room, Seat

from .errors import RoomUnreadable
from .modes import RoomMode, mode_of
from .older_calls import OlderCalls

_PRIVATE = ("user__password", "user__email", "user__last_login", "user__date_joined")


class Phase(StrEnum):
    WAITING = "waiting"
    CALLING = "calling"
    PLAYING = "playing"
    ROUND_OVER = "round-over"
    MATCH_OVER = "match-over"


@dataclass(eq=False)
class Table(OlderCalls):
    """To change one, assign to its rows inside `editing`, which saves whatever then differs."""

    room: Room
    seats: list[Seat]
    members: dict[int, Member]
    """By user id."""
    former: dict[int, Member]
    """Those who have left."""
    match: Match | None
    round: rules.Round | None
    """The latest round with all four hands. Nothing but its views may leave the server."""
    now: datetime = field(default_factory=timezone.now)

    @classmethod
    def load(cls, room: Room) -> Self:
        seats = list(Seat.objects.filter(room=room.pk))
        members = list(Member.objects.select_related("user").defer(*_PRIVATE).filter(room=room.pk))
        if len(seats) != len(rules.SEATS):
            raise RoomUnreadable from ValueError(f"the room has {len(seats)} seats")
        present = {member.user_id: member for member in members if not member.left}
        former = {member.user_id: member for member in members if member.left}
        matches = Match.objects.select_related("current_round")
        match = matches.filter(pk=room.match_id).first() if room.match_id else None
        return cls(room, seats, present, former, match, replayed(room, match))

    @classmethod
    def find(cls, room_id: int) -> Self | None:
        room = Room.objects.filter(pk=room_id).first()
        return cls.load(room) if room else None

    @classmethod
    def find_readable(cls, room_id: int) -> Self | None:
        try:
            return cls.find(room_id)
        except RoomUnreadable:
            return None

    def rows(self) -> list[Model]:
        """In the order in which they are written."""
        play = (self.match, self.match.current_round) if self.match else ()
        return [self.room, *filter(None, play), *self.members.values(), *self.former.values(), *self.seats]

    @property
    def mode(self) -> RoomMode:
        return mode_of(self.room.kind)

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
    def deal(self) -> int:
        """The number of the latest round; 0 before the first."""
        return self.match.current_round.number if self.match and self.match.current_round else 0

    @property
    def playing_out(self) -> str | None:
        """A `PlayedOut`, if the server is about to play the rest of the round. Until it has, nobody else may move."""
        row = self.match.current_round if self.match else None
        return row.played_out["how"] if row and row.played_out and self.turn else None

    @property
    def halted(self) -> bool:
        return bool(self.running and (self.running.paused_at or self.running.deserted_at))

    @property
    def player_seats(self) -> list[Seat]:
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
        everyone = sorted([*self.members.values(), *self.former.values()], key=lambda m: (m.namesake, m.pk))
        handles = self.mode.shows_usernames
        names = {m.user_id: m.user.username if handles and not m.user.is_guest else m.user.name for m in everyone}
        numbers = namesake_numbers(names.values(), least=[member.namesake for member in everyone])
        number = dict(zip(names, numbers, strict=True))[user_id]
        user = (self.members.get(user_id) or self.former[user_id]).user
        return Player(numbered(names[user_id], number), namesake=number, avatar=user.picture)

    def member_at(self, seat: Seat) -> Member | None:
        return self.members.get(seat.user_id) if seat.user_id else None

    def is_online(self, seat: Seat) -> bool:
        return bool((member := self.member_at(seat)) and member.online)

    def is_host(self, user_id: int | None) -> bool:
        return self.mode.has_host and user_id is not None and user_id == self.room.host_id

    def admits(self, user_id: int | None) -> bool:
        """Whether this user may see the table now. Every view, command and broadcast asks."""
        member = self.members.get(user_id) if user_id else None
        if member is None or member.removed or self.room.closed_at:
            return False
        if member.user.is_banned or not member.user.is_active:
            return False
        return bool(self.seat_of(user_id)) or self.mode.may_watch(self, member)

    def require_admitted(self, user_id: int) -> None:
        if not self.admits(user_id):
            raise Forbidden(_("You are no longer in this room."))

    def require_host(self, user_id: int | None) -> None:
        if not self.is_host(user_id):
            raise Forbidden(_("Only the host can do that."))

    def require_seat(self, user_id: int) -> Seat:
        if (seat := self.seat_of(user_id)) is None:
            raise Forbidden(_("Only the players at this table can do that."))
        return seat

    def require_match(self) -> Match:
        if self.running is None:
            raise Refused(_("No match is being played here now."))
        return self.running


def replayed(room: Room, match: Match | None) -> rules.Round | None:
    """The latest round, as its row has it."""
    try:
        in_force = match.rules if match else rules.Rules.from_dict(room.rules)
        return match.current_round.replay(in_force) if match and match.current_round else None
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        raise RoomUnreadable from error
