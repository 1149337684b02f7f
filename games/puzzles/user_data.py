"""What the puzzles keep about a person."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from accounts.models import User
from accounts.user_data import Kept, UserData
from games.models import SolverRating


class PuzzleData(UserData):
    relations = ("games.PuzzleAttempt.user", "games.SolverRating.user")

    def kept(self) -> Iterator[Kept]:
        yield Kept(
            _("Puzzles"),
            _("Your tries at puzzles and your puzzle rating, until you delete the account. Only you see them."),
        )

    def export(self, user: User) -> dict[str, object]:
        return {
            "puzzle_rating": SolverRating.objects.filter(user=user).values("rating", "tried", "solved").first(),
            "puzzles": list(user.puzzle_attempts.order_by("at").values("puzzle", "cards", "solved", "at")),
        }

    def merge(self, guest: User, user: User, *, same_person: bool) -> None:
        """Somebody who has puzzles of their own keeps those: the guest may have been anybody."""
        has_their_own = user.puzzle_attempts.exists()
        for rows in (guest.puzzle_attempts.all(), SolverRating.objects.filter(user=guest)):
            if has_their_own:
                rows.delete()
            else:
                rows.update(user=user)
