"""The organiser's desk: the next step, results, and what is printed."""

from collections.abc import Callable

from django.contrib import messages
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from accounts.models import User
from courtpiece_site.core.methods import get_or_post
from courtpiece_site.core.refusals import Forbidden, Refused
from courtpiece_site.core.sharing import Share
from games.models import Event, Fixture
from games.models.match import new_secret

from . import log, news, results, rounds
from .access import Right, event_view, organiser_of, table_key
from .board import Board
from .forms import ResultForm, as_seen
from .sheet import Sheet
from .views import page_context


def _stage(sheet: Sheet) -> str:
    """A step names the stage that it is for, so that a second tap or a second organiser does not take it twice."""
    event = sheet.event
    return f"{sheet.latest.pk if sheet.latest else 0} {event.length} {bool(event.began_at)} {bool(event.ended_at)}"


@require_safe
@event_view(Right.ORGANISE)
def desk(request: HttpRequest, event: Event) -> HttpResponse:
    board = Board(sheet := Sheet(event))
    every = (each for round in sheet.rounds for each in sheet.fixtures_of(round))
    context = {
        "stage": _stage(sheet),
        "lines": board.lines(sheet.latest),
        "disputed": [board.line(each) for each in every if each.disputed],
        "is_between_rounds": rounds.is_between_rounds(sheet),
        "can_undo": rounds.can_be_undone(sheet),
        "can_add_round": rounds.can_have_another_round(sheet),
        "can_delete": _can_be_deleted(event),
        "has_entered": sheet.player_of(request.user.pk),
        "topic_on_the_page": news.Disputed(event).topic(),
    }
    return render(request, "events/desk.html", page_context(request, board) | context)


def _can_be_deleted(event: Event) -> bool:
    """Online matches are in other people's histories, so an event that has had any stays."""
    return not (event.is_online and event.began_at)


def _call_off(event: Event, actor: User) -> None:
    if not event.ended_at:
        rounds.call_off(event, actor, news.CalledOff(event))


def _delete(event: Event, actor: User) -> None:
    if not _can_be_deleted(event):
        raise Refused(_("A tournament that has been played online cannot be deleted."))
    rounds.delete(event, actor)


def _replace_keys(event: Event, actor: User) -> None:
    event.secret = new_secret()
    Fixture.objects.filter(round__event=event).update(scorepad=None)
    log.write(event, "keys", actor)


STEPS: dict[str, Callable[[Event, User], None]] = {
    "begin": rounds.begin,
    "next": rounds.go_on,
    "delay": rounds.put_off,
    "undo": rounds.undo,
    "more": rounds.add_round,
    "end": rounds.end,
    "call_off": _call_off,
    "delete": _delete,
    "keys": _replace_keys,
}


@require_POST
@event_view(Right.ORGANISE)
def take_step(request: HttpRequest, event: Event) -> HttpResponse:
    if (step := STEPS.get(request.POST.get("do", ""))) is None or request.POST.get("stage") != _stage(Sheet(event)):
        messages.warning(request, _("The tournament had moved on, so that was not done. This is how it stands now."))
        return redirect("event_desk", event.pk)
    try:
        with transaction.atomic():
            step(event, organiser_of(request))
    except Refused as refusal:
        event.refresh_from_db()
        messages.error(request, str(refusal))
    return redirect("event_desk", event.pk) if event.pk else redirect("events")


@get_or_post
@event_view(Right.ORGANISE)
def result(request: HttpRequest, event: Event, fixture_id: int) -> HttpResponse:
    board = Board(sheet := Sheet(event))
    if (fixture := sheet.fixture(fixture_id)) is None:
        raise Refused(_("That round has been undone. Open this page again."))
    if sheet.is_secret(fixture.round) and not fixture.is_open:
        raise Forbidden(_("Other tables are still playing these deals. They can be seen when the round is over."))
    initial = dict(zip(("first", "second"), fixture.result.get("score", ()), strict=False))
    form = ResultForm(request.POST if request.method == "POST" else None, initial=initial)
    if form.is_valid():
        try:
            if request.POST.get("was", "{}") != as_seen(fixture) and form.result != fixture.result:
                raise Refused(_("This table's result changed meanwhile. Look at it, and save again to replace it."))
            results.decide(sheet, fixture, form.result, organiser_of(request))
        except Refused as refusal:
            form.add_error(None, str(refusal))
        else:
            return redirect(f"{reverse('event_desk', args=[event.pk])}#tables")
    can_clear = fixture.result and not event.is_online and results.is_in_play(sheet, fixture)
    context = {
        "event": event,
        "line": board.line(fixture),
        "form": form,
        "was": as_seen(fixture),
        "can_clear": can_clear,
    }
    return render(request, "events/result.html", context)


@require_safe
@event_view(Right.ORGANISE)
def printed(request: HttpRequest, event: Event) -> HttpResponse:
    if event.is_online:
        raise Http404
    board = Board(sheet := Sheet(event))
    people = sum(len(sheet.people_of(each)) for each in sheet.entrants.values()) or event.expected
    cards = [
        (number, Share.of(request, reverse("event_table", args=[event.pk, number, table_key(event, number)])))
        for number in range(1, -(-people // 4) + 1)
    ]
    context = {"cards": cards, "rounds": range(1, board.total_rounds + 1)}
    context["entrants"] = [*map(board.entry, sheet.entrants.values())]
    return render(request, "events/print.html", page_context(request, board) | context)
