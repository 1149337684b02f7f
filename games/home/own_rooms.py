"""The rooms that a user can go back to."""

from collections import defaultdict

from django.db.models import Q
from django.utils.translation import gettext as _

from accounts.models import User
from games.display.rules_text import stored_title
from games.live.modes import kinds_where, mode_of, scored_kinds
from games.models import Member
from games.room_base.opening import RUNNING_MATCHES_A_USER, rooms_of
from games.rules import team_of

# A host's rematch can take a player past their own limit.
MOST_RUNNING, OTHER_ROOMS = 2 * RUNNING_MATCHES_A_USER, 3


def own_rooms(user: User) -> list[dict[str, object]]:
    """Their running matches, and then the latest friends' rooms that would let them straight in."""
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
    present = defaultdict(list)
    for member in Member.objects.filter(room__in=listed, offline_since=None).exclude(user=user).select_related("user"):
        present[member.room_id].append(member.user)
    entries: list[dict[str, object]] = []
    for room in listed:
        state = _("Room %(code)s") % {"code": room.code}
        if room in running and room.match:
            team = team_of(seats.get(room.pk, 0))
            state = _("Us %(ours)s, them %(theirs)s") % {
                "ours": room.match.score[team],
                "theirs": room.match.score[1 - team],
            }
        entries.append(
            {
                "code": room.code,
                "url": room.get_absolute_url(),
                "kind": mode_of(room.kind).label,
                "state": f"{stored_title(room.rules)} · {state}",
                "running": room in running,
                "present": [] if mode_of(room.kind).shows_usernames else present[room.pk],
                "can_give_up": mode_of(room.kind).can_give_up,
            }
        )
    return entries
