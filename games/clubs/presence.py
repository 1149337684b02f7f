"""Who is at a club's tables now."""

from collections import defaultdict
from dataclasses import dataclass

from accounts.models import User
from games.models import Club, ClubPlayer, Member, Room

from .seating import open_rooms


@dataclass(frozen=True)
class ClubNow:
    club: Club
    present: list[User]


@dataclass(frozen=True)
class TableNow:
    room: Room
    seats: list[User | None]
    """Those who are there, or who have a place in a match that is being played."""
    watchers: list[User]
    running: bool
    waiting: list[User]
    """For a turn, the next first."""

    @property
    def has_a_free_seat(self) -> bool:
        return None in self.seats


def clubs_of(user: User | None) -> list[ClubNow]:
    clubs = list(Club.objects.filter(players__user=user, players__state=ClubPlayer.State.MEMBER)) if user else []
    online = Member.objects.filter(room__club__in=clubs, room__closed_at=None, offline_since=None, left=False)
    present: dict[str | None, dict[int, User]] = defaultdict(dict)
    for member in online.select_related("user", "room"):
        present[member.room.club_id][member.user_id] = member.user
    found = [ClubNow(club, list(present[club.pk].values())) for club in clubs]
    return sorted(found, key=lambda each: (not each.present, each.club.name))


def tables_of(club: Club) -> list[TableNow]:
    tables = []
    for room in open_rooms(club):
        running = bool(room.match and not room.match.ended_at)
        members = {member.user_id: member for member in room.members.all()}
        seated = [members.get(seat.user_id or 0) for seat in room.seats.all()]
        seats = [member.user if member and (running or member.online) else None for member in seated]
        others = [member for member in members.values() if member.online and member not in seated]
        in_line = sorted(
            (each for each in others if each.wants_seat), key=lambda each: each.place_since or room.created_at
        )
        if any(seats) or others:
            watchers = [member.user for member in others if not member.wants_seat]
            tables.append(TableNow(room, seats, watchers, running, [member.user for member in in_line]))
    return tables
