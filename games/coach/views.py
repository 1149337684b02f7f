"""Asking for a review, and seeing how far it has come."""

from collections.abc import Sequence

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _

from courtpiece_site.core.limits import REVIEWS_BY_ADDRESS, address_of
from courtpiece_site.core.methods import get_or_post
from courtpiece_site.core.refusals import Forbidden, TooFast
from games.live.disclosure import match_or_404, require_disclosed
from games.models import Match, Review, Round

MOST_WAITING = 100


@get_or_post
def review(request: HttpRequest, match_id: str) -> HttpResponse:
    """A POST asks for the review; a GET shows how far it has come."""
    match = match_or_404(match_id)
    if not match.ended_at:
        raise Forbidden(_("A match can be reviewed when it is over."))
    require_disclosed(match, request.user.pk)
    progress = progress_of(match, list(match.rounds.defer("decks")))
    if request.method != "POST":
        return render(request, "coach/review.html", {"match": match, "review": progress})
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
