"""The queue's page. It asks for news every second, and that is what keeps its place."""

from collections import Counter
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.guests import account_of, for_accounts
from accounts.models import User
from courtpiece_site.core.methods import get_or_post
from courtpiece_site.core.refusals import Refused
from courtpiece_site.core.sharing import Share
from games.display.rules_text import PRESET_LINES, describe
from games.display.scene import LEVEL_NAMES
from games.models import Invitation, Queue, Rating, Ticket
from games.models.rating import PROVISIONAL_MATCHES
from games.rules.presets import RANKED

from . import policy, queueing
from .pairs import pairs_offered
from .queueing import QUEUED

LISTED = 30
AVOIDS_PAIRS = "avoids_pairs"
"""In the session too, so that queueing again from a result asks for the same."""


@never_cache
@require_safe
def ranked(request: HttpRequest) -> HttpResponse:
    account = account_of(request)
    ticket = Ticket.objects.filter(user=account).select_related("proposal").first() if account else None
    # The last confirmation may have come while this page was on its way, and the clock is running.
    if account and not ticket and (room := queueing.ranked_room_of(account)):
        return redirect(room)
    context = _news(ticket)
    if ticket and context["awaiting_partner"]:
        context["share"] = Share.of(request, reverse("partner", args=[ticket.party]), _("Be my partner at Rung:"))
        context["awaited"] = queueing.awaited_partner(ticket)
        context["invited"] = Invitation.objects.filter(party=ticket.party, state=Invitation.State.OPEN)
    if account and not ticket:
        context["barred"] = queueing.bar_on(account)
    own = {rating.queue: rating for rating in account.ratings.all()} if account else {}
    context["queues"] = [
        {
            "id": id,
            "name": name,
            "line": PRESET_LINES[id],
            "lines": describe(RANKED[id]),
            "rating": own.get(id, Rating()),
        }
        for id, name in Queue.choices
    ]
    if account and any(queue["rating"].provisional for queue in context["queues"]):
        context["provisional"] = PROVISIONAL_MATCHES
    return render(
        request,
        "ranked/queue.html",
        context | {"account": account, "clock": policy.CLOCK, "dropped": "dropped" in request.GET},
    )


@require_POST
@for_accounts
def news(request: HttpRequest, account: User) -> HttpResponse:
    Ticket.objects.filter(user=account).update(seen_at=timezone.now())
    ticket = Ticket.objects.filter(user=account).select_related("proposal").first()
    if ticket is None:
        request.session.pop(QUEUED, None)
        room = queueing.ranked_room_of(account)
        return HttpResponse(
            status=204, headers={"HX-Redirect": room.get_absolute_url() if room else reverse("ranked") + "?dropped"}
        )
    context = _news(ticket)
    # The reason for each of these changes is a notice, which only a whole page shows.
    table_is_gone = request.POST.get("proposal", "") not in ("", str(ticket.proposal_id))
    partner_is_gone = "awaited" in request.POST and not queueing.awaited_partner(ticket)
    if table_is_gone or partner_is_gone or context["awaiting_partner"] != ("sharing" in request.POST):
        return HttpResponse(status=204, headers={"HX-Refresh": "true"})
    return render(request, "ranked/news.html", context)


@require_POST
@for_accounts
def call(request: HttpRequest, account: User) -> HttpResponse:
    """The same, for the strip that other pages show to somebody who is waiting."""
    Ticket.objects.filter(user=account).update(seen_at=timezone.now())
    ticket = Ticket.objects.filter(user=account).select_related("proposal").first()
    if ticket is None:
        request.session.pop(QUEUED, None)
        if room := queueing.ranked_room_of(account):
            return HttpResponse(status=204, headers={"HX-Redirect": room.get_absolute_url()})
    left = ticket and ticket.proposal and max(0, int((ticket.proposal.expires_at - timezone.now()).total_seconds()))
    lost_a_table = ticket and not ticket.proposal and queueing.lost_a_table(ticket)
    return render(request, "ranked/call.html", {"ticket": ticket, "confirm_in": left, "lost_a_table": lost_a_table})


@require_POST
@for_accounts
def act(request: HttpRequest, account: User) -> HttpResponse:
    action, _space, argument = request.POST.get("do", "").partition(" ")
    if action in ("alone", "partner") and argument in Queue.values:
        if "asked_about_pairs" in request.POST:
            request.session[AVOIDS_PAIRS] = AVOIDS_PAIRS in request.POST
        avoids_pairs = request.session.get(AVOIDS_PAIRS, False)
        queueing.join(account, argument, with_partner=action == "partner", avoids_pairs=avoids_pairs)
    elif action == "pairs-too":
        queueing.accept_pairs(account)
    elif action == "together" and argument.isalnum():
        queueing.join_again(account, argument)
    elif action == "confirm" and argument.isascii() and argument.isdigit() and len(argument) < 18:
        queueing.confirm(account, int(argument))
    elif action == "computers":
        queueing.accept_computers(account)
    elif action == "leave":
        queueing.leave(account)
    else:
        raise Refused(_("The queue did not understand that. Go back and reload the page."))
    request.session[QUEUED] = action != "leave"
    return redirect(queueing.ranked_room_of(account) or "ranked")


@get_or_post
@for_accounts
def partner(request: HttpRequest, account: User, party: str) -> HttpResponse:
    if request.method == "POST":
        queueing.join_partner(account, party)
        request.session[QUEUED] = True
        return redirect(queueing.ranked_room_of(account) or "ranked")
    if (ticket := queueing.inviter(account, party)) is None:
        return redirect("ranked")
    return render(request, "ranked/partner.html", {"ticket": ticket})


def _news(ticket: Ticket | None) -> dict[str, Any]:
    now = timezone.now()
    tickets = Ticket.objects.filter(seen_at__gte=now - queueing.PLACE_KEPT).select_related("user").order_by("joined_at")
    present = list((tickets.filter(queue=ticket.queue) if ticket else tickets)[:LISTED])
    parties = Counter(each.party for each in present)
    ratings = {(r.user_id, r.queue): r for r in Rating.objects.filter(user__in=[each.user_id for each in present])}
    mate = None
    if ticket and ticket.party:
        mate = Ticket.objects.filter(party=ticket.party).exclude(user=ticket.user_id).select_related("user").first()
    proposal = ticket.proposal if ticket else None
    proposed = list(proposal.tickets.select_related("user").order_by("seat")) if proposal else []
    return {
        "ticket": ticket,
        "mate": mate,
        "mate_away": mate and mate.seen_at < now - queueing.SILENT_FOR,
        "awaiting_partner": bool(ticket and ticket.party and not mate),
        "computers_in": ticket
        and max(0, round((ticket.joined_at + policy.COMPUTERS_AFTER - now).total_seconds() + 0.5)),
        "level": LEVEL_NAMES[policy.COMPUTER_LEVEL],
        "ceiling": int(policy.COMPUTER_CEILING),
        "proposal": proposal,
        "confirm_in": proposal and max(0, int((proposal.expires_at - now).total_seconds())),
        "proposed": proposed,
        "pairs": pairs_offered(proposed),
        "waiting": [
            {
                "user": each.user,
                "queue": each.get_queue_display(),
                "rating": ratings.get((each.user_id, each.queue), Rating()),
                "waited": "{}:{:02d}".format(*divmod(max(0, int((now - each.joined_at).total_seconds())), 60)),
                "paired": bool(each.party),
            }
            for each in present
            if not each.party or parties[each.party] == 2
        ],
    }
