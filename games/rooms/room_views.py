"""A room's own pages: the table for those in it, and the way in for everyone else."""

from dataclasses import replace

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from accounts.forms import GuestNameForm, PreferencesForm
from accounts.guests import known_user, user_or_new_guest
from accounts.personal_links import link_of
from accounts.sessions import browser_of
from courtpiece_site.core.addresses import shareable_origin
from courtpiece_site.core.errors import problem
from courtpiece_site.core.methods import get_or_post
from courtpiece_site.core.refusals import Refused
from courtpiece_site.core.sharing import Share
from games.chat.phrases import AFTER_A_COURT, PHRASES
from games.display.cards import fan
from games.display.rules_text import describe, rules_title
from games.display.scoreboard import round_rows, shared_result
from games.display.wording import worded_for
from games.live.disclosure import withheld
from games.live.editing import editing
from games.live.publishing import draw_for
from games.live.scenes import lineup_of, scene_for, seat_played
from games.live.table import Table
from games.models import Kind, Member
from games.models.chat import MAX_MESSAGE
from games.room_base import seating
from games.room_base.access import Right, require, room_view
from games.room_base.forms import SetupForm
from games.room_base.setup import Setup
from games.rules import SEATS

from .friends_page import host_name, seating_of


def _viewer(request: HttpRequest, table: Table) -> Member | None:
    """The member who is asking, if the table admits them."""
    return table.members[request.user.pk] if request.user.pk and table.admits(request.user.pk) else None


@require_safe
@room_view(Right.FIND)
def find(request: HttpRequest, table: Table) -> HttpResponse:
    """By the code in the form's field, or in a link to which a chat app has added what followed it."""
    return redirect(table.room)


@require_safe
@room_view(Right.FIND)
def table_page(request: HttpRequest, table: Table) -> HttpResponse:
    room, viewer = table.room, _viewer(request, table)
    if viewer is None:
        user = known_user(request)
        return _joining_page(request, table, GuestNameForm(initial={"name": user.display_name if user else ""}))
    # As they will be in a moment, when this page's socket opens. Nothing is saved.
    viewer.language, viewer.offline_since = get_language(), None
    if table.running and (seat := table.seat_of(viewer.user_id)) and not seat.held_since:
        table.running.deserted_at = None
    if (seat := table.seat_of(viewer.user_id)) and _is_unannounced(request, table, viewer):
        seat.user_id = None
    context = {
        "room": room,
        "mode": table.mode,
        "phase": table.phase.value,
        "seq": table.match.seq if table.match else 0,
        "parts": draw_for(table, viewer),
        "preferences": PreferencesForm(instance=viewer.user),
        "phrases": [(key, words, key in AFTER_A_COURT) for key, words in PHRASES.items()],
        "longest_message": MAX_MESSAGE,
        "share": Share.of(request, *table.mode.invitation(table)),
    }
    return render(request, "rooms/table.html", context)


def _is_unannounced(request: HttpRequest, table: Table, viewer: Member) -> bool:
    """Somebody else may hold this player's link. Until its socket has told the table, a browser only watches."""
    is_new = browser_of(request.session) not in (viewer.browsers or ())
    return bool(table.running and table.round and is_new and viewer.user.is_guest and link_of(viewer.user))


@require_POST
@room_view(Right.FIND)
def join(request: HttpRequest, table: Table) -> HttpResponse:
    room, user, form = table.room, known_user(request), GuestNameForm(request.POST)
    # An open table is one tap away, so there a guest needs no name.
    named = (user is not None and not user.is_guest) or (room.listed and "name" not in request.POST)
    if not (named or form.is_valid()) or seating.barrier(table, request.user.pk):
        return redirect(room) if _viewer(request, table) else _joining_page(request, table, form)
    user = user_or_new_guest(request, "" if named else form.cleaned_data["name"])
    try:
        with editing(room.pk) as table:
            wanted = next((seat for seat in SEATS if str(seat) == request.POST.get("seat")), None)
            seating.enter(table, user, to_play=request.POST.get("as") != "watcher", wanted=wanted)
    except Refused as refusal:
        return _joining_page(request, Table.load(room), form, refusal)
    return redirect(room)


@require_safe
@room_view(Right.FIND)
def asking(request: HttpRequest, table: Table) -> HttpResponse:
    """Polled by somebody who waits outside for the host's answer."""
    member = table.members.get(request.user.pk or 0)
    waiting = member and member.wants_seat and not table.room.closed_at
    return HttpResponse(status=204, headers={} if waiting else {"HX-Refresh": "true"})


@require_POST
@room_view(Right.LEAVE)
def leave(request: HttpRequest, table: Table) -> HttpResponse:
    with editing(table.room.pk) as table:
        seating.leave(table, request.user.pk or 0)
    return redirect("home")


@get_or_post
@room_view(Right.HOST)
def rules(request: HttpRequest, table: Table) -> HttpResponse:
    room = table.room
    last, current = Setup.last_of(known_user(request), Kind.FRIENDS), Setup.of_room(room)
    current = replace(current, answers=last.answers)
    # A toss that the rules force says nothing of what the host chose.
    form = SetupForm(
        request.POST or None, replace(current, toss=last.toss) if current.always_tosses else current, Kind.FRIENDS
    )
    if not form.is_valid():
        context = {
            "form": form,
            "heading": _("Rules for this room"),
            "submit": _("Save"),
            "back": room.get_absolute_url(),
        }
        return render(request, "rooms/setup.html", context)
    with editing(room.pk) as table:
        require(table, request.user.pk, Right.HOST)
        seating.to_lobby(table)
        seating.change_setup(table, request.user.pk, form.setup.as_played().columns())
    form.setup.remember_for(user_or_new_guest(request), Kind.FRIENDS)
    return redirect(room)


@require_safe
@room_view(Right.SEE)
def scores(request: HttpRequest, table: Table) -> HttpResponse:
    """The rounds so far, and the cards left in hand if the latest is over."""
    viewer = table.members[request.user.pk or 0]
    with worded_for(get_language(), viewer.user.table_words):
        scene, round = scene_for(table, seat_played(table, viewer.user_id)), table.round
        match = table.match
        shown = match and round and round.board.ending and not withheld(match, viewer.user_id, match.current_round)
        scored = None if table.mode.deals.one_round else match
        hands = [round.hand(seat) for seat in SEATS] if round and shown else []
        context = {
            "unplayed": [
                (scene.name(seat), fan(hand, scene.view.board.trump, scene.view.board.order))
                for seat, hand in enumerate(hands)
                if hand
            ],
            "many": bool(hands) and len(hands[0]) > 7,
            "rounds": round_rows(scene, lineup_of(table), scored.rounds.defer("decks"), viewer.user_id)
            if scored
            else [],
            "share": shared_result(request, lineup_of(table)) if scored else None,
            "match_id": table.room.match_id,
            "new_tab": bool(table.running),
            "sides": [scene.side(team) for team in scene.teams],
        }
        return render(request, "live/scores.html", context)


def _joining_page(
    request: HttpRequest, table: Table, form: GuestNameForm, refusal: Refused | None = None
) -> HttpResponse:
    """What somebody outside sees. Opening it takes no seat, since chat apps fetch links."""
    room, user = table.room, known_user(request)
    user_id = user.pk if user else None
    if reason := seating.barrier(table, user_id):
        return problem(request, reason, status=410 if room.closed_at else 403, title=_("This table is not open to you"))
    member = table.members.get(user_id or 0)
    obstacle = seating.no_seat(table, user_id)
    if obstacle and not room.watchers_allowed:
        obstacle += " " + _("To watch, ask the host to allow watchers, then reload this page.")
    invitation = _("%(name)s invites you to play Rung") % {"name": f"\u2068{host_name(table)}\u2069"}
    context = {
        "room": room,
        "form": None if user and not user.is_guest else form,
        "invitation": invitation if table.mode.has_host else table.mode.label,
        "detail": _("%(title)s. Tap to take a seat: no account or app needed.") % {"title": rules_title(table.rules)},
        "origin": shareable_origin(request)[0],
        "title": rules_title(table.rules),
        "lines": describe(table.rules),
        "running": bool(table.running),
        "asking": bool(member and member.wants_seat),
        "obstacle": obstacle,
        "joining": not (obstacle or table.running),
        "may_watch": room.watchers_allowed,
        "refusal": "" if refusal is None or obstacle else str(refusal),
    }
    status = refusal.status if refusal else 200
    return render(request, "rooms/join.html", context | seating_of(table, None), status=status)
