"""Asking for a review, seeing how far it has come, and its summary."""

from collections.abc import Sequence

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from accounts.guests import known_user
from accounts.models import User
from courtpiece_site.core.indexing import noindex
from courtpiece_site.core.limits import REVIEWS_BY_ADDRESS, address_of
from courtpiece_site.core.methods import get_or_post
from courtpiece_site.core.refusals import Forbidden, TooFast
from games.display.lineup import Lineup
from games.display.scene import Names
from games.display.wording import worded_for
from games.live.disclosure import match_or_404, require_disclosed
from games.models import Match, Review, Round

from .habits import costliest_habit
from .lessons import in_words
from .summary import Choice, real_choices, score_for, worst

MOST_WAITING = 100


@noindex
@get_or_post
def review(request: HttpRequest, match_id: str) -> HttpResponse:
    """A POST asks for the review; a GET shows how far it has come."""
    match = match_or_404(match_id)
    if not match.ended_at:
        raise Forbidden(_("A match can be reviewed when it is over."))
    require_disclosed(match, request.user.pk)
    progress = progress_of(match, list(match.rounds.defer("decks")))
    if request.method != "POST":
        summary = summary_for(Lineup.of(match), known_user(request)) if progress["complete"] else None
        return render(request, "coach/review.html", {"match": match, "review": progress, "summary": summary})
    if not (progress["working"] or progress["complete"]):
        if Review.objects.filter(finished_at=None).count() >= MOST_WAITING:
            raise TooFast(_("Many reviews are waiting. Try again in a few minutes."))
        REVIEWS_BY_ADDRESS.spend(address_of(request))
        Review.objects.update_or_create(match=match, defaults={"asked_at": timezone.now(), "finished_at": None})
    return redirect(match.get_absolute_url() + "#review")


def progress_of(match: Match, rounds: Sequence[Round]) -> dict[str, object]:
    asked = Review.objects.filter(match=match).first()
    played = [row for row in rounds if row.winner is not None]
    done = [row for row in played if row.review]
    return {
        "working": bool(asked and not asked.finished_at),
        "complete": len(done) == len(played),
        "failed": bool(asked and asked.finished_at and len(done) < len(played)),
        "total": len(played),
        "rounds": [row.number for row in done],
    }


def summary_for(lineup: Lineup, reader: User | None) -> dict[str, object]:
    """A player's own choices; for anybody else, those of all the people who played."""
    choices, seat = real_choices(lineup), lineup.seat_of(reader.pk if reader else None)
    if reader and seat is not None:
        choices = [choice for choice in choices if choice.by.user_id == reader.pk]
    with worded_for(get_language(), bool(reader and reader.table_words)):
        costly = [_costly(lineup, choice, is_own=seat is not None) for choice in worst(choices)]
    habit = costliest_habit(reader) if reader and seat is not None else None
    return {
        "is_own": seat is not None,
        "score": score_for(choices) if choices else None,
        "worst": costly,
        "habit": habit,
    }


def _costly(lineup: Lineup, choice: Choice, *, is_own: bool) -> dict[str, object]:
    seat, board = choice.by.seat, choice.view.board
    names = Names(lineup.players(lineup.at(choice.row.opening_seq + choice.step)), seat if is_own else None)
    return {
        "url": f"{reverse('replay', args=[lineup.match.pk, choice.row.number])}?step={choice.step}&seat={seat}",
        "round": choice.row.number,
        "trick": 0 if board.calling else board.trick_number,
        "lesson": in_words(choice.lesson or {}, choice.view, names),
    }
