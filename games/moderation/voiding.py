"""Voiding a ranked match."""

from django.db import transaction
from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from courtpiece_site.core.refusals import Forbidden, Refused
from games.live.modes import mode_of
from games.models import Match, Rating, RatingChange
from games.models.rating import STARTING_SIGMA
from games.notices.sending import notify

from . import log, news


@transaction.atomic
def void(actor: User, match: Match, reason: str) -> None:
    if not mode_of(match.kind).counts_as_ranked or not match.ended_at:
        raise Refused(_("Only a ranked match that has ended can be voided. To stop one, close its room."))
    players = list(User.objects.filter(participations__match=match).distinct())
    if actor in players and not actor.is_superuser:
        raise Forbidden(_("You played in this match, so ask another moderator."))
    # Of two moderators at once, only one finds the row still unvoided.
    if not Match.objects.filter(pk=match.pk, voided_at=None).update(voided_at=timezone.now()):
        raise Refused(_("That has already been done."))
    # Locked in the order in which a match that is ending locks them.
    moved = Rating.objects.select_for_update().filter(pk__in=match.rating_changes.values("rating"))
    undone = [_give_back(rating, rating.changes.get(match=match)) for rating in moved.order_by("user_id")]
    match.participants.update(won=None)
    log.record(actor, "void", match, reason, ", ".join(undone))
    for player in players:
        notify(player, news.MatchVoided(match, reason=reason))


def _give_back(rating: Rating, change: RatingChange) -> str:
    """Later matches keep what they won or lost; their rows shift, so that the history still adds up."""
    gain = change.mu_after - change.mu_before
    rating.mu -= gain
    rating.sigma = min(rating.sigma + change.sigma_before - change.sigma_after, max(STARTING_SIGMA, rating.sigma))
    rating.matches -= 1
    rating.wins -= change.won
    rating.save()
    rating.changes.filter(pk__gt=change.pk).update(mu_before=F("mu_before") - gain, mu_after=F("mu_after") - gain)
    change.delete()
    return f"@{rating.user.username} {-gain:+.0f}"
