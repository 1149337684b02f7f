"""The rooms that a user can go back to."""

from collections import defaultdict
from dataclasses import dataclass

from django.db.models import Q
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from accounts.models import User
from games.display.drawing import isolated, joined, sentence
from games.display.rules_text import stored_title
from games.live.modes import RoomMode, kinds_where, mode_of, scored_kinds
from games.models import Member, Room
from games.room_base.opening import RUNNING_MATCHES_A_USER, rooms_of
from games.rules import team_of

# A host's rematch can take a player past their own limit.
MOST_RUNNING, OTHER_ROOMS = 2 * RUNNING_MATCHES_A_USER, 8
NAMES_SHOWN = 3


@dataclass(frozen=True)
class OwnRoom:
    room: Room
    seat: int | None
    running: bool
    """The user has a seat in the match that is being played there."""
    others: list[Member]
    """Those who are there come first."""

    @property
    def mode(self) -> RoomMode:
        return mode_of(self.room.kind)

    @property
    def has_people(self) -> bool:
        return any(member.online for member in self.others)

    @property
    def name(self) -> SafeString | str:
        if not self.others:
            return _("Room %(code)s") % {"code": self.room.code} if self.mode.has_host else str(self.mode.label)
        users = [member.user for member in self.others[:NAMES_SHOWN]]
        names = (user.username if self.mode.shows_usernames and not user.is_guest else user.name for user in users)
        return sentence(_("With %(names)s"), names=joined(map(isolated, names), _(", ")))

    @property
    def state(self) -> str:
        title, match = stored_title(self.room.rules), self.room.match
        if not (self.running and match):
            return title
        team = team_of(self.seat or 0)
        score = _("Us %(ours)s, them %(theirs)s") % {"ours": match.score[team], "theirs": match.score[1 - team]}
        return f"{score} · {title}"


def own_rooms(user: User) -> list[OwnRoom]:
    """Their running matches, and the latest friends' rooms that would let them in. Those with people come first."""
    matches = rooms_of(user).exclude(match=None).filter(kind__in=scored_kinds())
    running = list(matches.select_related("match").order_by("-changed_at")[:MOST_RUNNING])
    seats = dict(user.seats.filter(room__closed_at=None).values_list("room_id", "number"))
    let_in = Q(room__in=list(seats)) | Q(unseated=True) | Q(room__watchers_allowed=True) | Q(room__host=user)
    memberships = (
        user.memberships.filter(let_in, left=False, removed=False, room__closed_at=None, room__set_aside_at=None)
        .filter(room__club=None)
        .filter(room__kind__in=kinds_where(lambda mode: mode.has_host))
        .exclude(room__in=running)
        .select_related("room__match")
        .order_by("-room__changed_at")
    )
    listed = running + [member.room for member in memberships[:OTHER_ROOMS]]
    others = defaultdict(list)
    members = Member.objects.filter(room__in=listed, left=False, removed=False).exclude(user=user)
    for member in sorted(members.select_related("user"), key=lambda member: not member.online):
        others[member.room_id].append(member)
    found = [OwnRoom(room, seats.get(room.pk), room in running, others[room.pk]) for room in listed]
    return sorted(found, key=lambda each: not each.has_people)
