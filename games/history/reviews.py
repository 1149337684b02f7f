"""Asking for a review, and running it on a queue of its own so that it never delays a live turn."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from random import Random

from celery import shared_task
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _

from courtpiece_site.limits import REVIEWS_BY_ADDRESS, address_of
from courtpiece_site.methods import get_or_post
from courtpiece_site.refusals import Forbidden, TooFast
from games.live import thinking
from games.live.editing import send_task
from games.live.registry import sweep
from games.models import Match, Review, Round

from .coach import review_round
from .records import match_or_404

LEASE = timedelta(seconds=45)
"""For one round. If its worker dies, the review goes on from there after this long."""
MOST_WAITING = 100


@get_or_post
def review(request: HttpRequest, match_id: str) -> HttpResponse:
    """A POST asks for the review; a GET shows how far it has come."""
    match = match_or_404(match_id)
    if not match.ended_at:
        raise Forbidden(_("A match can be reviewed when it is over."))
    progress = progress_of(match, list(match.rounds.defer("decks")))
    if request.method != "POST":
        return render(request, "history/review.html", {"match": match, "review": progress})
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


@sweep(every=timedelta(seconds=1))
def hand_out_reviews(now: datetime) -> None:
    waiting = Review.objects.filter(finished_at=None)
    spare = settings.REVIEWS_AT_ONCE - waiting.filter(leased_until__gt=now).count()
    for each in waiting.exclude(leased_until__gt=now).order_by("asked_at")[: max(spare, 0)]:
        waiting.filter(pk=each.pk).update(leased_until=now + LEASE)
        send_task("games.review", each.pk)


@shared_task(name="games.review")
def run_review(match_id: str) -> None:
    """Review one more round of the match. Safe to run twice, or to cut short."""
    asked, readiness = Review.objects.filter(pk=match_id), thinking.master.readiness()
    if readiness is thinking.Readiness.WARMING:
        asked.update(leased_until=None)
        return
    unreviewed = Round.objects.filter(match=match_id, review__isnull=True).exclude(winner=None)
    row = unreviewed.select_related("match").first()
    if row is None or readiness is thinking.Readiness.UNAVAILABLE:
        asked.update(finished_at=timezone.now())
        return
    found = review_round(row, row.match.rules, Random(f"{match_id} {row.number}"))
    # If another worker stored this round first, that one goes on to the next.
    if unreviewed.filter(pk=row.pk).update(review=found):
        asked.update(leased_until=timezone.now() + LEASE)
        send_task("games.review", match_id)
