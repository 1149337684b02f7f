"""Running reviews, on a queue of their own so that one never delays a live turn."""

import logging
from datetime import datetime, timedelta
from random import Random

from celery import shared_task
from django.conf import settings
from django.db.models.functions import Coalesce
from django.utils import timezone

from games.live import thinking
from games.live.registry import sweep
from games.live.workers import send_task
from games.models import Match, Review, Round
from games.rules import RulesError

from .analysis import hints_in, review_round
from .summary import store_figures

log = logging.getLogger(__name__)

LEASE = timedelta(seconds=45)
"""For one round. If its worker dies, the review goes on from there after this long."""


@sweep(every=timedelta(seconds=1))
def hand_out_reviews(now: datetime) -> None:
    running = Review.objects.filter(finished_at=None, leased_until__gt=now).count()
    for _slot in range(settings.REVIEWS_AT_ONCE - running):
        if not _start_next(now):
            break


def _start_next(now: datetime) -> bool:
    """Give a worker the review that has waited longest for its next round. Returns False if none is waiting."""
    waiting = Review.objects.filter(finished_at=None).exclude(leased_until__gt=now)
    match_id = waiting.order_by(Coalesce("leased_until", "asked_at")).values_list("pk", flat=True).first()
    if match_id is None or not waiting.filter(pk=match_id).update(leased_until=now + LEASE):
        return False
    send_task("games.review", match_id)
    return True


@shared_task(name="games.review")
def run_review(match_id: str) -> None:
    """Review one more round of the match. Safe to run twice, or to cut short."""
    asked, readiness = Review.objects.filter(pk=match_id), thinking.master.readiness()
    if readiness is thinking.Readiness.WARMING:
        asked.update(leased_until=None)
        return
    unreviewed = Round.objects.filter(match=match_id, review__isnull=True).exclude(winner=None)
    row = unreviewed.select_related("match").first()
    if row is None and (match := Match.objects.filter(pk=match_id).first()):
        store_figures(match)
    if row is None or readiness is thinking.Readiness.UNAVAILABLE:
        asked.update(finished_at=timezone.now())
        return
    try:
        found = review_round(row, row.match.rules, Random(f"{match_id} {row.number}"), hints_in(row))
    except RulesError as error:
        log.error("Match %s cannot be reviewed: %s", match_id, error)
        asked.update(finished_at=timezone.now())
        return
    # If another worker stored this round first, that one goes on to the next.
    if unreviewed.filter(pk=row.pk).update(review=found):
        # Reviews take turns, a round each, so that a long match does not keep a short one waiting.
        now = timezone.now()
        if _start_next(now):
            asked.update(leased_until=now)
        else:
            asked.update(leased_until=now + LEASE)
            send_task("games.review", match_id)
