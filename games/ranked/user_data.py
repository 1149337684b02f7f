"""What ranked play keeps about a person."""

from collections.abc import Iterator, Sequence

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.models import User
from accounts.user_data import Kept, UserData
from courtpiece_site.core.streaming import in_batches
from games.models import RatingChange, Ticket

from . import queueing


class RankedData(UserData):
    relations = ("games.Rating.user", "games.Ticket.user")
    moderated_models = ("games.Rating", "games.RatingChange")
    moderators_see = gettext_lazy(
        "Ratings, every change to them, how often a player has left a ranked match, and which opponents were friends."
    )

    def kept(self) -> Iterator[Kept]:
        yield Kept(
            _("Ranked"),
            _(
                "Your ratings and each change to them, until you delete the account. Your place in the queue, while "
                "you wait."
            ),
        )

    def export(self, user: User) -> dict[str, object]:
        changes = in_batches(RatingChange.objects.filter(rating__user=user))
        return {
            "ratings": list(user.ratings.values("queue", "mu", "sigma", "matches", "wins")),
            "rating_changes": (
                {"match": c.match_id, "mu_before": c.mu_before, "mu_after": c.mu_after, "note": c.note, "at": c.at}
                for c in changes
            ),
        }

    def lock(self, user_ids: Sequence[int]) -> None:
        if Ticket.objects.filter(user__in=user_ids).exists():
            queueing.lock_queues()

    def merge(self, guest: User, user: User, *, same_person: bool) -> None:
        """A guest cannot play ranked."""

    def delete(self, user: User) -> None:
        if Ticket.objects.filter(user=user).exists():
            queueing.leave(user)
