"""A puzzle's page. It holds nothing of the answer until a card has been played."""

from collections.abc import Sequence

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.guests import known_user, user_or_new_guest
from courtpiece_site.core.addresses import shareable_origin
from courtpiece_site.core.limits import PUZZLE_CARDS_BY_USER
from courtpiece_site.core.methods import get_or_post
from courtpiece_site.core.sharing import Share
from games.display.cards import card_name
from games.display.study import scene_of, study_context
from games.display.wording import worded_for
from games.models import PuzzleAttempt
from games.rules import SeatView

from . import attempts, lines, shipped
from .reasons import why_right
from .shipped import Puzzle

LISTED = 30


@never_cache
@require_safe
def next_puzzle(request: HttpRequest) -> HttpResponse:
    puzzle = shipped.next_for(known_user(request))
    return _page(request, puzzle) if puzzle else redirect("tried_puzzles")


@never_cache
@require_safe
def tried_puzzles(request: HttpRequest) -> HttpResponse:
    user = known_user(request)
    tried = shipped.tried_by(user)
    context = {
        "page": Paginator(tried, LISTED).get_page(request.GET.get("page")),
        "solver": shipped.solver_rating(user),
        "none_left": sum(attempt.solved is not None for _puzzle, attempt in tried) == len(shipped.all_puzzles()),
    }
    return render(request, "puzzles/tried.html", context)


@never_cache
@require_safe
def todays_puzzle(request: HttpRequest) -> HttpResponse:
    return redirect(shipped.of_the_day(timezone.localdate()).get_absolute_url())


@never_cache
@get_or_post
def puzzle_page(request: HttpRequest, puzzle_id: str) -> HttpResponse:
    """A POST plays a card, or begins again. One that is stale or not allowed gets the table as it stands."""
    if (puzzle := shipped.all_puzzles().get(puzzle_id.lower())) is None:
        raise Http404
    if request.method != "POST":
        return _page(request, puzzle)
    before, card = _attempt(request, puzzle).cards.split(), request.POST.get("action", "")
    if "again" in request.POST and (user := known_user(request)):
        attempts.begin_again(user, puzzle)
    elif request.POST.get("seq") == str(len(before)) and card in attempts.views_along(puzzle, before)[-1].legal:
        user = user_or_new_guest(request)
        PUZZLE_CARDS_BY_USER.spend(user.pk)
        attempts.play(user, puzzle, before, card)
        return _page(request, puzzle, since=len(before))
    return _page(request, puzzle)


def _attempt(request: HttpRequest, puzzle: Puzzle) -> PuzzleAttempt:
    user = known_user(request)
    return (user and user.puzzle_attempts.filter(puzzle=puzzle.id).first()) or PuzzleAttempt()


def _page(request: HttpRequest, puzzle: Puzzle, since: int | None = None) -> HttpResponse:
    """`since` is how many cards the reader has already seen played."""
    user, attempt = known_user(request), _attempt(request, puzzle)
    cards = attempt.cards.split()
    views = attempts.views_along(puzzle, cards)
    own = shipped.solver_rating(user)
    context = {
        "address": puzzle.get_absolute_url(),
        "way_out": reverse("learn"),
        "seq": len(cards),
        "attempt": attempt,
        "needed": lines.state(views[-1]).needed,
        "is_todays": puzzle is shipped.of_the_day(timezone.localdate()),
        "rating": round(shipped.rating_of(puzzle)),
        "own_rating": round(own.rating),
        "gain": attempt.gain is not None and f"{attempt.gain:+d}".replace("-", "−"),
        "origin": shareable_origin(request)[0],
        "share": Share.of(request, puzzle.get_absolute_url(), _("A Rung puzzle. Can you make sure of the round?")),
    }
    with worded_for(get_language(), bool(user and user.table_words)):
        if attempt.wrong_at is not None:
            table = _beaten(puzzle, views, attempt.wrong_at, request.GET.get("step", ""))
        else:
            shown = views[-1:] if since is None else views[min(since + 1, len(cards)) :]
            table = study_context([scene_of(view, may_act=view is views[-1]) for view in shown])
            turns = [step for step, view in enumerate(views[:-1]) if view.legal]
            # Once it is solved, the first card is the one that was hard to find.
            if (step := next(iter(turns if views[-1].board.ending else reversed(turns)), None)) is not None:
                table["why_right"] = why_right(views[step], cards[step])
        return render(request, "puzzles/puzzle.html", context | table)


def _beaten(puzzle: Puzzle, views: Sequence[SeatView], wrong_at: int, asked: str) -> dict[str, object]:
    """With all four hands open: the wrong card, and then the rest, a trick at each step."""
    stops = sorted({wrong_at + 1, *(at for at in range(wrong_at + 1, len(views)) if not views[at].board.cards)})
    step = next((step for step in range(len(stops)) if str(step) == asked), 0)
    shown = views[stops[step - 1] + 1 if step else stops[0] : stops[step] + 1]
    is_last = step == len(stops) - 1
    before = tuple(view.board.actions[-1] for view in views[1 : wrong_at + 1])
    right = attempts.right_cards(puzzle, before) if is_last else ()
    return study_context([scene_of(view, all_hands=lines.layout(view, views[-1])) for view in shown]) | {
        "wrong": card_name(views[wrong_at + 1].board.actions[-1]),
        "right": _(", ").join(map(card_name, right)),
        "why_right": why_right(views[wrong_at], right[0]) if right else "",
        "next_step": None if is_last else step + 1,
    }
