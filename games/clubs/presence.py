"""Who is at a club's tables now, and who could come."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.db.models import QuerySet
from django.dispatch import receiver
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.blocks import blocks_of
from accounts.models import User
from games.models import Club, ClubPlayer, Member, Room
from games.notices.consumer import page_opened
from games.notices.whereabouts import Whereabouts, whereabouts

from .membership import members
from .nights import NightNow, next_nights
from .seating import open_rooms


@dataclass(frozen=True)
class ClubNow:
    club: Club
    present: list[User]
    can_play: list[User]
    """Others who have lately said that they can play now."""
    tonight: NightNow | None
    """Its next night."""

    @property
    def is_tonight(self) -> bool:
        return bool(self.tonight and self.tonight.is_today(self.tonight.night.club.plan.zone))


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
    own = list(user.club_players.filter(state=ClubPlayer.State.MEMBER).select_related("club")) if user else []
    if not (user and own):
        return []
    clubs, nights = [player.club for player in own], next_nights(own)
    free = list(_can_play(user.pk).filter(club__in=clubs))
    online = Member.objects.filter(room__club__in=clubs, room__closed_at=None, offline_since=None, left=False)
    present: dict[str | None, dict[int, User]] = defaultdict(dict)
    for member in online.select_related("user", "room"):
        present[member.room.club_id][member.user_id] = member.user
    found = [
        ClubNow(
            club,
            list(present[club.pk].values()),
            [each.user for each in free if each.user and each.club_id == club.pk],
            nights.get(club.pk),
        )
        for club in clubs
    ]
    return sorted(found, key=lambda each: (not each.present, each.club.name))


def _can_play(reader_id: int) -> QuerySet[ClubPlayer]:
    free = ClubPlayer.objects.filter(can_play_until__gt=timezone.now()).select_related("user")
    return free.exclude(user=reader_id).exclude(user__blocked=reader_id).exclude(user__blocked_by=reader_id)


def until_when(player: ClubPlayer) -> datetime | None:
    """If they have said that they can play now."""
    return player.can_play_until if player.can_play_until and player.can_play_until > timezone.now() else None


def around(club: Club, reader: ClubPlayer) -> list[tuple[str, list[User]]]:
    """The other members who could come to the table, under a heading for each kind."""
    unseen = {reader.user_id, *blocks_of(reader.user_id or 0)}
    others = [each for each in members(club).select_related("user") if each.user and each.user_id not in unseen]
    where = whereabouts([each.user_id or 0 for each in others])
    free = [each.user for each in others if each.user and until_when(each)]
    online = [each.user for each in others if each.user and where[each.user.pk] is Whereabouts.ABOUT]
    groups = ((_("Can play now:"), free), (_("Online:"), [user for user in online if user not in free]))
    return [(heading, people) for heading, people in groups if people]


@receiver(page_opened)
def note_zone(user_id: int, zone: str, **kwargs: Any) -> None:
    elsewhere = ClubPlayer.objects.filter(user=user_id, state=ClubPlayer.State.MEMBER).exclude(zone=zone)
    if elsewhere.exists():
        elsewhere.update(zone=zone)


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
