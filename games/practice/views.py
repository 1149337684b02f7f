from dataclasses import replace

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.guests import user_or_new_guest
from courtpiece_site.core.refusals import Refused
from games.history.replay import Moment
from games.live.disclosure import match_or_404, require_disclosed
from games.models import Kind
from games.room_base.setup import Setup
from games.rules import team_of

from .mode import open_practice


@require_POST
def try_again(request: HttpRequest, match_id: str, number: int) -> HttpResponse:
    """Take a seat at one moment of a replay."""
    match = match_or_404(match_id)
    row = get_object_or_404(match.rounds, number=min(number, 9999))
    require_disclosed(match, request.user.pk, row)
    moment = Moment.read(request.POST, row, seat=0)
    if row.replay(match.rules, moment.step).board.ending:
        raise Refused(_("The round is over at that moment. Go back to an earlier one."))
    user = user_or_new_guest(request)
    start = {
        "caller": row.caller,
        "decks": row.decks,
        "actions": row.actions.split()[: moment.step],
        "taken": row.taken and [row.taken[team_of(moment.seat + side)] for side in (0, 1)],
        "back": reverse("replay", args=[match.pk, row.number]) + moment.url,
    }
    setup = replace(Setup.last_of(user, Kind.SOLO), rules=match.rules, level=match.level, toss=False)
    return redirect(open_practice(user, Kind.PRACTICE, moment.seat, setup, start))
