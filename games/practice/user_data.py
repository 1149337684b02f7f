"""What is kept of a person's practice. It is stored as matches, and passes to an account with those."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from accounts.models import User
from accounts.user_data import Kept, UserData
from games.live.modes import kinds_where
from games.models import Match

from .mode import Practice


class PracticeData(UserData):
    def kept(self) -> Iterator[Kept]:
        yield Kept(_("Practice"), _("Your practice rounds, until you delete the account. Only you see their cards."))

    def export(self, user: User) -> dict[str, object]:
        """They are among the user's matches."""
        return {}

    def merge(self, guest: User, user: User, *, same_person: bool) -> None:
        """They go with the guest's other matches."""

    def delete(self, user: User) -> None:
        kinds = kinds_where(lambda mode: isinstance(mode, Practice))
        Match.objects.filter(kind__in=kinds, participants__user=user).delete()
