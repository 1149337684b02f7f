"""What the lessons keep about a person. It is in the user's own row, among their last choices."""

from collections.abc import Iterator
from typing import Any

from django.db.models import OuterRef, QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.models import User
from accounts.user_data import Kept, UserData

from . import progress


class LessonData(UserData):
    moderated_models = ("games.RuleFeedback",)
    moderators_see = gettext_lazy("What readers send in about their own table's rules, which has no name on it.")

    def kept(self) -> Iterator[Kept]:
        yield Kept(
            _("Learning"),
            _(
                "The lessons that you have finished, and the coach's score and the costliest habits in each of your "
                "reviewed matches: until you delete the account. "
                "Only you see them, though whoever has a match's link can read its review."
            ),
        )

    def export(self, user: User) -> dict[str, object]:
        return {"lessons": sorted(progress.finished_by(user))}

    def merge(self, guest: User, user: User, *, same_person: bool) -> None:
        progress.finish(user, progress.stored_for(guest))

    def rows_needing(self, guest: OuterRef) -> Iterator[QuerySet[Any]]:
        yield User.objects.filter(pk=guest, last_choices__has_key=progress.KEY)
