"""The games' share of a user's own data."""

from typing import Any

from django.dispatch import receiver

from accounts.models import User
from accounts.signals import gathering_data
from games.models import Message, RatingChange

from .records import record_of


@receiver(gathering_data)
def games_of(user: User, **kwargs: Any) -> dict[str, object]:
    # A running match is left out, since its record holds every card.
    played = user.participations.filter(match__ended_at__isnull=False).select_related("match").order_by("began_at")
    changes = RatingChange.objects.filter(rating__user=user).order_by("pk")
    return {
        "ratings": list(user.ratings.values("queue", "mu", "sigma", "matches", "wins")),
        "rating_changes": list(changes.values("match", "mu_before", "mu_after", "note", "at")),
        "messages": list(Message.objects.filter(author=user).order_by("pk").values("text", "sent_at")),
        "matches": [
            {"id": each.match_id, "kind": each.match.kind, "seat": each.seat, "record": record_of(each.match)}
            for each in played.iterator()
        ],
    }
