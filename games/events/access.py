"""Who may do what in a tournament."""

from collections.abc import Callable
from enum import Enum, auto
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.crypto import constant_time_compare, salted_hmac
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from accounts.models import User
from courtpiece_site.core.limits import EVENT_CHANGES_BY_USER
from courtpiece_site.core.refusals import Forbidden
from games.models import ClubPlayer, Entrant, Event

from .changing import changing
from .sheet import Sheet

View = Callable[..., HttpResponse]


class Right(Enum):
    FOLLOW = auto()
    """Whoever has its link may read its pages, and enter it if it is online. A result takes a key as well."""
    ORGANISE = auto()
    """Its organisers, and its club's keepers."""


def organiser_ids(event: Event) -> set[int]:
    own = set(event.organisers.values_list("user", flat=True))
    if event.club_id is None:
        return own
    in_club = ClubPlayer.objects.filter(club=event.club_id).exclude(user=None)
    players = list(in_club.filter(state__in=(ClubPlayer.State.MEMBER, ClubPlayer.State.REMOVED)))
    keepers = {each.user_id or 0 for each in players if each.is_keeper}
    return keepers | own - {each.user_id or 0 for each in players if not each.is_member}


def organises(event: Event, user_id: int | None) -> bool:
    return user_id is not None and user_id in organiser_ids(event)


def is_barred(event: Event, user_id: int) -> bool:
    """Whether they were removed from its club."""
    removed = ClubPlayer.objects.filter(club=event.club_id, user=user_id, state=ClubPlayer.State.REMOVED)
    return event.club_id is not None and removed.exists()


def require(event: Event, user_id: int | None, right: Right) -> None:
    if right is Right.ORGANISE and not organises(event, user_id):
        raise Forbidden(_("Only an organiser of this tournament can do that."))


def event_view(right: Right) -> Callable[[View], View]:
    """Gives the view the event whose id is in the address. An organiser's POST runs under its lock."""

    def decorate(view: View) -> View:
        @never_cache
        @wraps(view)
        def with_event(request: HttpRequest, event_id: str, **kwargs: Any) -> HttpResponse:
            event = get_object_or_404(Event, pk=event_id.lower())
            require(event, request.user.pk, right)
            if request.method != "POST" or right is Right.FOLLOW:
                return view(request, event, **kwargs)
            EVENT_CHANGES_BY_USER.spend(request.user.pk)
            with changing(event.pk) as event:
                require(event, request.user.pk, right)
                return view(request, event, **kwargs)

        return with_event

    return decorate


def organiser_of(request: HttpRequest) -> User:
    """In a view that needs `Right.ORGANISE`."""
    assert isinstance(request.user, User)
    return request.user


def _key(event: Event, *what: object) -> str:
    # Not from the site's secret key, so that printed cards outlast a change of it.
    return salted_hmac("games.events", repr(what), event.secret, algorithm="sha256").hexdigest()[:16]


def table_key(event: Event, number: int) -> str:
    """On the card that lies on that table all evening."""
    return _key(event, "table", number)


def entrant_key(sheet: Sheet, entrant: Entrant) -> str:
    """With real cards it enters their results, and online it lets a partner join. A change of people changes it."""
    return _key(sheet.event, "entrant", *(player.pk for player in sheet.people_of(entrant)))


def organiser_key(event: Event) -> str:
    return _key(event, "organiser", event.invitations)


def require_key(given: str, wanted: str | None) -> None:
    if wanted is None or not constant_time_compare(given.lower(), wanted):
        raise Forbidden(_("This link has been used or replaced. Ask for a new one."))


def entrant_by_key(sheet: Sheet, entrant_id: int, key: str, *, online: bool) -> Entrant:
    entrant = sheet.entrants.get(entrant_id) if sheet.event.is_online == online else None
    require_key(key, entrant_key(sheet, entrant) if entrant else None)
    assert entrant
    return entrant
