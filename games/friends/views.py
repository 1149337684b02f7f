"""What people do about their friends. The list of them is on the Friends page, in `games.home`."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.forms import GuestNameForm
from accounts.guests import known_user, needs_a_name, user_or_new_guest
from accounts.models import User
from courtpiece_site.core.addresses import own_address, shareable_origin
from courtpiece_site.core.errors import problem
from courtpiece_site.core.indexing import noindex
from courtpiece_site.core.limits import FRIEND_CHANGES_BY_USER
from courtpiece_site.core.methods import get_or_post
from courtpiece_site.core.refusals import Forbidden, Refused
from games.live.table import Table
from games.models import Invitation, Presence, Queue
from games.ranked.queueing import QUEUED
from games.room_base.access import Right, room_view
from games.room_base.seating import free_seats

from . import access, friendships, invitations
from .lists import friends_list, standings

FRIENDS_AT_A_TABLE = 30


@require_POST
def friend(request: HttpRequest, lasting_id: int) -> HttpResponse:
    """The "answer" says what to do about this person."""
    user = _asking(request)
    other, (answer, _space, queue) = access.known_to(user, lasting_id), request.POST.get("answer", "").partition(" ")
    if answer == "accept" and not friendships.requests_to(user.pk).filter(asker=other).exists():
        if not friendships.friends_of(user.pk).filter(pk=other.pk).exists():
            raise Refused(_("That is no longer there."))
    elif answer in ("ask", "accept"):
        if (form := _name_form(request)) and not form.is_valid():
            return render(request, "friends/ask.html", {"other": other, "form": form, "answer": answer})
        _ask(request, other, form)
    elif answer in ("decline", "end"):
        friendships.end(user, other)
    elif answer == "invite":
        return redirect(invitations.to_new_table(user, other))
    elif answer == "partner" and queue in Queue.values:
        invitations.to_partner(user, other, queue)
        request.session[QUEUED] = True
        return redirect("ranked")
    else:
        raise Refused(_("That is no longer there."))
    return _back(request)


@never_cache
@get_or_post
def by_link(request: HttpRequest, lasting_id: str, signature: str) -> HttpResponse:
    """Opening it changes nothing, since chat apps fetch links."""
    if (other := access.by_link(int(lasting_id), signature)) is None or other.is_banned:
        return problem(request, _("This link is nobody's any more. Ask your friend for a new one."), status=404)
    if other == known_user(request):
        messages.info(request, _("That is you. Send the link to a friend."))
        return redirect("friends")
    form = _name_form(request)
    if request.method == "POST" and (form is None or form.is_valid()):
        _ask(request, other, form)
        return redirect("friends")
    headline = _("Play Rung with %(name)s") % {"name": f"\u2068{other.name}\u2069"}
    context = {"other": other, "form": form, "headline": headline, "origin": shareable_origin(request)[0]}
    return render(request, "friends/ask.html", context)


@require_POST
def take_a_name(request: HttpRequest) -> HttpResponse:
    """A visitor needs one before they have a link to send."""
    if (form := GuestNameForm(request.POST)).is_valid():
        user_or_new_guest(request, form.cleaned_data["name"])
    else:
        messages.error(request, str(form.errors["name"][0]))
    return redirect("friends")


@require_POST
def by_username(request: HttpRequest) -> HttpResponse:
    if (other := User.by_handle(request.POST.get("handle", ""))) is None:
        messages.error(request, _("No other player has that username."))
        return redirect("friends")
    return redirect(other)


@require_POST
def presence(request: HttpRequest) -> HttpResponse:
    user = _asking(request)
    User.objects.filter(pk=user.pk).update(hides_presence="hide" in request.POST)
    Presence.objects.filter(user=user, user__hides_presence=True).delete()
    return redirect("friends")


@require_POST
def invitation(request: HttpRequest, invitation_id: int) -> HttpResponse:
    found = Invitation.objects.filter(pk=invitation_id, to=_asking(request)).first()
    if found is None:
        raise Refused(_("That invitation is over: the seat has gone, or your friend has left."))
    if request.POST.get("answer") != "accept":
        invitations.settle(found, Invitation.State.DECLINED)
        return _back(request)
    onwards = invitations.accept(found)
    if found.party:
        request.session[QUEUED] = True
    return redirect(onwards)


@noindex
@get_or_post
@room_view(Right.SEE)
def at_table(request: HttpRequest, table: Table) -> HttpResponse:
    """A piece of the table's page: friends to call to a free seat, and the people here to make friends of."""
    user, said = table.members[request.user.pk or 0].user, ""
    if request.method == "POST":
        try:
            _act_at_table(request, table)
        except Refused as refusal:
            said = str(refusal)
    has_a_seat = table.mode.has_host and free_seats(table)
    friends = friends_list(user)[:FRIENDS_AT_A_TABLE] if has_a_seat else []
    here = [] if "lobby" in request.GET else [member.user for member in table.members.values() if not member.removed]
    context = {
        "room": table.room,
        "said": said,
        "to_invite": [each for each in friends if not invitations.why_not(table, user, each.user)],
        "to_ask": [(other, table.person(other.pk).name, standing) for other, standing in standings(user, here)],
        "asks_name": needs_a_name(request),
    }
    return render(request, "friends/at_table.html", context)


def _act_at_table(request: HttpRequest, table: Table) -> None:
    user, (what, _space, number) = _asking(request), request.POST.get("do", "").partition(" ")
    if what not in ("invite", "ask") or not (number.isascii() and number.isdigit() and len(number) < 18):
        raise Refused(_("That is no longer there."))
    other = access.known_to(user, int(number))
    if what == "invite":
        invitations.to_table(user, other, table)
    elif (form := _name_form(request)) and not form.is_valid():
        raise Refused(_("Type your name first, so that they know who is asking."))
    else:
        friendships.ask(user_or_new_guest(request, form.cleaned_data["name"] if form else ""), other)


def _asking(request: HttpRequest) -> User:
    if (user := known_user(request)) is None:
        raise Forbidden(_("We hold nothing for this browser. If you have an account, sign in first."))
    FRIEND_CHANGES_BY_USER.spend(user.pk)
    return user


def _name_form(request: HttpRequest) -> GuestNameForm | None:
    """A request from somebody called "Guest" would mean nothing."""
    return GuestNameForm(request.POST if "name" in request.POST else None) if needs_a_name(request) else None


def _ask(request: HttpRequest, other: User, form: GuestNameForm | None) -> None:
    user = user_or_new_guest(request, form.cleaned_data["name"] if form else "")
    made = friendships.ask(user, other) == "friends"
    words = _("You and %(detail)s are now friends.") if made else _("You have asked %(detail)s to be your friend.")
    messages.success(request, words % {"detail": f"\u2068{other.name}\u2069"})


def _back(request: HttpRequest) -> HttpResponse:
    return redirect(own_address(request.POST.get("next", ""), reverse("friends")))
