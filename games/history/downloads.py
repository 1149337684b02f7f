"""The games' share of a user's own data."""

from typing import Any

from django.dispatch import receiver

from accounts.models import User
from accounts.signals import gathering_data
from courtpiece_site.core.streaming import in_batches
from games.live.disclosure import withheld
from games.models import Match, Message, RatingChange
from games.rules import RulesError

from .records import record_of


@receiver(gathering_data)
def games_of(user: User, **kwargs: Any) -> dict[str, object]:
    # A running match is left out, since its record holds every card.
    played = user.participations.filter(match__ended_at__isnull=False).select_related("match")
    changes = in_batches(RatingChange.objects.filter(rating__user=user))
    return {
        "ratings": list(user.ratings.values("queue", "mu", "sigma", "matches", "wins")),
        "rating_changes": (
            {"match": c.match_id, "mu_before": c.mu_before, "mu_after": c.mu_after, "note": c.note, "at": c.at}
            for c in changes
        ),
        "messages": ({"text": m.text, "sent_at": m.sent_at} for m in in_batches(Message.objects.filter(author=user))),
        "matches": (
            {"id": each.match_id, "kind": each.match.kind, "seat": each.seat, "record": _record(each.match, user)}
            for each in in_batches(played)
        ),
    }


def _record(match: Match, user: User) -> dict[str, Any] | None:
    """None if it is withheld; and for a damaged match, which must not cost its player all the others."""
    try:
        return None if withheld(match, user.pk) else record_of(match)
    except RulesError:
        return None
