"""The front page of Friends: clubs, friends, and the ways to have more of either."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from accounts.guests import known_user, needs_a_name
from accounts.models import User
from courtpiece_site.core.methods import get_or_post
from courtpiece_site.core.sharing import Share
from games.clubs.forms import NewClubForm
from games.clubs.presence import clubs_of
from games.clubs.views import found_by_form
from games.friends.access import link_of
from games.friends.friendships import requests_from, requests_to
from games.friends.lists import friends_list
from games.models import ClubPlayer, Queue


@never_cache
@get_or_post
def friends(request: HttpRequest) -> HttpResponse:
    form = NewClubForm(request.POST if request.method == "POST" else None, asks_name=needs_a_name(request))
    if form.is_valid():
        return redirect(found_by_form(request, form))
    context: dict[str, object] = {"form": form}
    if user := known_user(request):
        context |= _people_of(user)
        if not needs_a_name(request):
            context["share"] = Share.of(
                request, link_of(user), _("Be my friend on Court Piece, and play Rung with me:")
            )
    return render(request, "home/friends.html", context)


def _people_of(user: User) -> dict[str, object]:
    waiting = (ClubPlayer.State.ASKING, ClubPlayer.State.INVITED)
    return {
        "clubs": clubs_of(user),
        "asked": user.club_players.filter(state__in=waiting).select_related("club"),
        "friends": friends_list(user),
        "requests": requests_to(user.pk).select_related("asker"),
        "sent": requests_from(user.pk).select_related("asked"),
        "queues": Queue.choices,
    }
