"""What several staff pages read."""

from django.db.models import Count, Q, QuerySet
from django.http import HttpRequest

from accounts.guests import known_user
from accounts.models import Sanction, User
from accounts.names import search_pattern
from games.display.percentages import percent
from games.models import Case, Connection, Room
from games.moderation.rights import may_act_on
from games.profiles.views import usual_players

LATEST = 10


def staff_of(request: HttpRequest) -> User:
    user = known_user(request)
    assert user and user.is_staff
    return user


def live_rooms() -> QuerySet[Room]:
    """Those in which somebody has the table open."""
    return Room.objects.filter(closed_at=None, pk__in=Connection.objects.values("member__room"))


def rooms_set_aside() -> QuerySet[Room]:
    return Room.objects.filter(closed_at=None).exclude(set_aside_at=None)


def cases_for(request: HttpRequest) -> QuerySet[Case]:
    """Nobody reads their own case, which names those who reported them."""
    return Case.objects.exclude(user=staff_of(request))


def people_called(term: str) -> QuerySet[User]:
    return User.objects.filter(
        Q(display_name__iregex=search_pattern(term)) | Q(username__icontains=term.removeprefix("@"), is_guest=False)
    )


def dossier(request: HttpRequest, user: User) -> dict[str, object]:
    """For `admin/moderation/dossier.html`: what a moderator needs to judge a person."""
    played = user.participations.all()
    ranked = played.filter(ranked=True).aggregate(all=Count("pk"), left=Count("pk", filter=Q(left=True)))
    in_force = set(Sanction.active().filter(user=user).values_list("pk", flat=True))
    return {
        "player": user,
        "former_guests": user.former_guests.order_by("-pk")[:LATEST],
        "may_act": may_act_on(staff_of(request), user),
        "sanctions": [(each, each.pk in in_force) for each in user.sanctions.order_by("-pk")[:50]],
        "log_lines": user.log_lines.order_by("-pk")[:LATEST],
        "cases": cases_for(request).filter(user=user).order_by("-pk")[:LATEST],
        "ranked": ranked | {"percent": ranked["all"] and percent(ranked["left"], ranked["all"])},
        "against_friends": played.filter(friends_against__isnull=False).count(),
        "partners": usual_players(played, partners=True),
        "opponents": usual_players(played, partners=False),
        "memberships": user.memberships.filter(removed=False, left=False, room__closed_at=None)
        .select_related("room")
        .order_by("-room__changed_at")[:5],
    }
