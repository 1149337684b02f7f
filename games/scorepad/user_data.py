"""What scorepads keep about a person."""

from collections.abc import Iterator, Sequence

from django.db.models import Q
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.models import User
from accounts.user_data import Kept, UserData
from games.models import ClubPlayer, Scorepad

from .pads import KEPT


class ScorepadData(UserData):
    relations = ("games.Scorepad.owner",)
    moderated_models = ("games.Scorepad",)
    moderators_see = gettext_lazy("Every scorepad, with its names and score.")

    def kept(self) -> Iterator[Kept]:
        words = _(
            "The four names and the score, for %(scorepad_days)s days from the last change, or for as long as they are "
            "in a club's ledger. Whoever has the link can see them. Taps made without a connection wait in your "
            "browser."
        )
        yield Kept(_("Scorepad"), words % {"scorepad_days": KEPT.days})

    def export(self, user: User) -> dict[str, object]:
        own = user.scorepads.order_by("began_at")
        return {"scorepads": list(own.values("id", "names", "options", "rounds", "began_at"))}

    def lock(self, user_ids: Sequence[int]) -> None:
        """With those of their clubs, in which their name may stand."""
        clubs = ClubPlayer.objects.filter(user__in=user_ids).values("club")
        theirs = Scorepad.objects.filter(Q(owner__in=user_ids) | Q(club__in=clubs))
        list(theirs.select_for_update(no_key=True).order_by("pk").values_list("pk"))

    def merge(self, guest: User, user: User, *, same_person: bool) -> None:
        guest.scorepads.update(owner=user)

    def delete(self, user: User) -> None:
        """This follows their leaving their clubs, so it includes the pads of a club that has ended with them."""
        user.scorepads.filter(club=None).delete()
