"""Opening a room."""

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from accounts.models import User
from courtpiece_site.core.limits import ROOMS_BY_USER
from courtpiece_site.core.refusals import TooFast
from games.live.capacity import require_capacity
from games.live.editing import editing
from games.live.matches import begin_match, create_room
from games.live.modes import mode_of
from games.models import Kind, Room

from .setup import Setup

RUNNING_MATCHES_A_USER = 10


def rooms_of(user: User | int) -> QuerySet[Room]:
    """Where the user has a seat, in a running match or a lobby."""
    in_use = Room.objects.filter(closed_at=None, set_aside_at=None)
    return in_use.filter(Q(match=None) | Q(match__ended_at=None), seats__user=user)


def require_time_for_a_match(user_id: int) -> None:
    if rooms_of(user_id).exclude(match=None).count() >= RUNNING_MATCHES_A_USER:
        raise TooFast(_("You have too many matches going. Finish one, or give one up from the home page."))


def open_room(host: User, kind: Kind, setup: Setup) -> Room:
    ROOMS_BY_USER.spend(host.pk)
    return _open_room(host, kind, setup)


@transaction.atomic
def _open_room(host: User, kind: Kind, setup: Setup) -> Room:
    # Requests that come together must each see the rooms that the others open.
    User.require_lock(host.pk)
    require_time_for_a_match(host.pk)
    require_capacity()
    # A double tap, or a page that never loaded, leaves a solo game that nobody has seen.
    unseen = rooms_of(host).filter(kind=kind, match__isnull=False, match__seq=0, members__offline_since__isnull=False)
    played, begins_at_once = setup.as_played(), not mode_of(kind).has_host
    if begins_at_once and (room := next((r for r in unseen if Setup.of_room(r) == played), None)):
        return room
    room = create_room([host, None, None, None], kind=kind, host=host, **played.columns())
    setup.remember_for(host, kind)
    if begins_at_once:
        with editing(room.pk) as table:
            begin_match(table)
    return room
