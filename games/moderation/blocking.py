"""Blocking: never being matched with somebody, and not seeing what they write."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.guests import known_user
from accounts.models import User
from accounts.names import clean_text, look_alike
from accounts.signals import settings_changed
from courtpiece_site.core.refusals import Forbidden, Refused
from games.models import Member, Participant

MOST_BLOCKS = 500
RECENT_MATCHES = 50


def add_block(user: User, other: User) -> str:
    """Returns what to tell the user."""
    if user.blocked.exclude(pk=other.pk).count() >= MOST_BLOCKS:
        raise Refused(_("Your block list is full. Unblock somebody first."))
    user.blocked.add(other)
    settings_changed.send(User, user=user)
    return _("%(name)s is blocked.") % {"name": other.full_label}


@require_POST
def block(request: HttpRequest) -> HttpResponse:
    """By a typed `handle`. A form that knows whom it means gives their id as `player` too."""
    if (user := known_user(request)) is None:
        raise Forbidden(_("We hold nothing for this browser. If you have an account, sign in first."))
    typed, chosen = request.POST.get("handle", ""), request.POST.get("player", "")
    account = User.by_handle(typed)
    if "undo" in request.POST:
        user.blocked.remove(*(each for each in user.blocked.all() if each == account or str(each.pk) == chosen))
        settings_changed.send(User, user=user)
        return redirect("settings")
    meant = [each for each in dict.fromkeys([account, *_met_as(user, clean_text(typed))]) if each and each != user]
    meant = [each for each in meant if str(each.pk) == chosen] if chosen else meant
    if len(meant) > 1:
        return render(request, "moderation/block_whom.html", {"people": meant, "typed": typed, "account": account})
    if not meant:
        messages.error(request, _("No other player has that username."))
        return redirect("settings")
    try:
        messages.success(request, add_block(user, meant[0]))
    except Refused as refusal:
        messages.error(request, str(refusal))
    return redirect("settings")


def _met_as(user: User, name: str) -> list[User]:
    """Those whom the user has lately met under this name at the table, which may be anybody's username."""
    matches = list(user.participations.order_by("-began_at").values_list("match", flat=True)[:RECENT_MATCHES])
    played = Participant.objects.filter(match__in=matches).values("user")
    in_rooms = Member.objects.filter(room__members__user=user).values("user")
    met = (User.objects.filter(pk__in=played) | User.objects.filter(pk__in=in_rooms)).exclude(display_name="")
    return [each for each in met.order_by("pk") if look_alike(each.display_name, name)]
