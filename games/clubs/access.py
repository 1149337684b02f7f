"""Who may do what in a club."""

from collections.abc import Callable
from enum import Enum, auto
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from courtpiece_site.core.limits import CLUB_CHANGES_BY_USER
from courtpiece_site.core.refusals import Forbidden
from games.models import Club, ClubPlayer

from . import membership

View = Callable[..., HttpResponse]


class Right(Enum):
    USE = auto()
    """Its members may read its pages, sit at its tables and enter their scorepads."""
    MANAGE = auto()
    """Its keepers may change its name, rules, link and people, and strike a match from its ledger."""


def require(club: Club, user_id: int | None, right: Right) -> ClubPlayer:
    """Their place in the club. Raises `Forbidden`, with the reason, unless they have the right."""
    player = membership.members(club).filter(user=user_id).first() if user_id else None
    if player is None:
        if club.players.filter(user=user_id or 0, state=ClubPlayer.State.REMOVED).exists():
            raise Forbidden(_("You were removed from this club. Only a keeper can bring you back."))
        raise Forbidden(_("A club's pages are for its members. Ask one of them for its link."))
    if right is Right.MANAGE and not player.is_keeper:
        raise Forbidden(_("Only a keeper of the club can do that."))
    return player


def club_view(right: Right, *, to_change: Right | None = None) -> Callable[[View], View]:
    """Gives the view the club and the member who is asking.

    A POST runs under the club's lock. It needs the right `to_change`, if that is given.
    """

    def decorate(view: View) -> View:
        @never_cache
        @wraps(view)
        def for_members(request: HttpRequest, club_id: str, **kwargs: Any) -> HttpResponse:
            club = get_object_or_404(Club, pk=club_id.lower())
            try:
                player = require(club, request.user.pk, right)
            except Forbidden:
                if club.players.filter(user=request.user.pk or 0, state=ClubPlayer.State.INVITED).exists():
                    return redirect(club.invitation)
                raise
            if request.method != "POST":
                return view(request, club, player, **kwargs)
            CLUB_CHANGES_BY_USER.spend(player.user_id)
            with membership.changing(club.pk) as club:
                return view(request, club, require(club, player.user_id, to_change or right), **kwargs)

        return for_members

    return decorate
