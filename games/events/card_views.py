"""With real cards: the page behind a table's printed card, and behind an entrant's own link."""

from collections.abc import Callable
from dataclasses import dataclass

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from accounts.guests import known_user, user_or_new_guest
from accounts.models import User
from courtpiece_site.core.limits import EVENT_RESULTS_BY_KEY, SCOREPADS_BY_USER
from courtpiece_site.core.methods import get_or_post
from courtpiece_site.core.refusals import Forbidden, Refused
from games.models import Event, EventPlayer, Fixture, Scorepad

from . import entries, results
from .access import Right, entrant_by_key, event_view, require_key, table_key
from .board import Board
from .changing import changing
from .forms import ScoreForm
from .sheet import Sheet


@dataclass(frozen=True)
class Holder:
    """What a key is good for."""

    fixtures: list[Fixture]
    """The latest first."""
    people: list[EventPlayer]
    """Empty for a table's card."""
    table: int | None = None


def _tables(sheet: Sheet) -> list[Fixture]:
    return [each for round in reversed(sheet.rounds) for each in sheet.fixtures_of(round) if not each.is_bye]


@get_or_post
@event_view(Right.FOLLOW)
def table_card(request: HttpRequest, event: Event, number: int, key: str) -> HttpResponse:
    def holder(sheet: Sheet) -> Holder:
        require_key(key, None if event.is_online else table_key(sheet.event, number))
        return Holder([each for each in _tables(sheet) if each.number == number], [], number)

    return _page(request, event, key, holder)


@get_or_post
@event_view(Right.FOLLOW)
def entrant_link(request: HttpRequest, event: Event, entrant_id: int, key: str) -> HttpResponse:
    def holder(sheet: Sheet) -> Holder:
        entrant = entrant_by_key(sheet, entrant_id, key, online=False)
        people = sheet.people_of(entrant)
        if people[0].state == EventPlayer.State.REMOVED:
            raise Forbidden(_("The organiser has taken you out of %(detail)s.") % {"detail": event.name})
        return Holder([each for each in _tables(sheet) if each.side_of(entrant.number) is not None], people)

    return _page(request, event, key, holder)


def _page(request: HttpRequest, event: Event, key: str, holder_in: Callable[[Sheet], Holder]) -> HttpResponse:
    holder = holder_in(sheet := Sheet(event))
    what = request.POST.get("do", "score") if request.method == "POST" else ""
    form = ScoreForm(request.POST if what == "score" else None)
    if what and (what != "score" or form.is_valid()):
        EVENT_RESULTS_BY_KEY.spend(key.lower())
        user = user_or_new_guest(request) if what in ("scorepad", "claim") else None
        try:
            with changing(event.pk) as locked:
                now_read = Sheet(locked)
                return _act(request, now_read, holder_in(now_read), what, form, user) or redirect(request.path)
        except results.BadScore as refusal:
            form.add_error(None, str(refusal))
    board, own = Board(sheet), sheet.player_of(request.user.pk)
    now = next((each for each in holder.fixtures if results.is_in_play(sheet, each)), None)
    context = {
        "event": event,
        "board": board,
        "sheet": sheet,
        "table": holder.table,
        "names": board.names(holder.people),
        "now": now and board.line(now),
        "form": form,
        "results": [(board.line(each), results.can_be_disputed(each)) for each in holder.fixtures if each.result],
        "unclaimed": [] if own else [(each.pk, sheet.names[each.pk]) for each in holder.people if not each.user_id],
        "claimed": own if own in holder.people else None,
        "keeps_the_pad": now and now.scorepad and now.scorepad.owner_id == (request.user.pk or 0),
    }
    return render(request, "events/card.html", context)


def _act(
    request: HttpRequest, sheet: Sheet, holder: Holder, what: str, form: ScoreForm, user: User | None
) -> HttpResponse | None:
    if what in ("claim", "unclaim"):
        player = next((each for each in holder.people if str(each.pk) == request.POST.get("player")), None)
        if player and user:
            entries.claim(sheet, player, user)
        elif player and player.user == known_user(request):
            EventPlayer.objects.filter(pk=player.pk).update(user=None)
        return None
    # The form names its table and round, so that a page left open cannot give a result against other opponents.
    if (fixture := sheet.fixture(request.POST.get("fixture"))) is None or fixture not in holder.fixtures:
        raise Refused(_("That round has been undone. Open this page again."))
    if what == "scorepad" and user:
        return redirect(_scorepad(sheet, fixture, user))
    if what == "dispute":
        results.dispute(sheet, fixture, holder.people)
        messages.success(request, _("The organiser has been told that this result is disputed."))
    elif what == "score":
        results.enter_at_table(sheet, fixture, form.result, holder.people)
    return None


def _scorepad(sheet: Sheet, fixture: Fixture, user: User) -> Scorepad:
    """It takes the place of one that another phone began, which may have gone home or run flat."""
    if fixture.scorepad and fixture.scorepad.owner_id == user.pk:
        return fixture.scorepad
    if not (fixture.is_open and results.is_in_play(sheet, fixture)):
        raise Refused(_("This table already has a result. If it is wrong, dispute it."))
    SCOREPADS_BY_USER.spend(user.pk)
    people = [player for side in fixture.sides for player in sheet.people_at(side)]
    names, rounds = [people[place].name for place in (0, 2, 1, 3)], fixture.scorepad.rounds if fixture.scorepad else []
    # A finished pad whose result was disputed would give that result again.
    rounds = [] if fixture.disputed else rounds
    pad = Scorepad.objects.create(owner=user, names=names, options=sheet.event.options, rounds=rounds)
    fixture.scorepad, fixture.scorepad_version = pad, 0
    fixture.save()
    return pad
