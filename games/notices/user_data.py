"""What is kept of the notices that a person was given."""

from collections.abc import Iterable, Iterator
from typing import Any

from django.db.models import OuterRef, QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.models import User
from accounts.user_data import Kept, UserData
from games.models import Notice

from .news import KEPT


class NoticeData(UserData):
    relations = ("games.Notice.user", "games.Notice.seen_by")
    moderated_models = ("games.Notice",)
    moderators_see = gettext_lazy("The notices that they have posted to a room, or to everyone.")

    def kept(self) -> Iterator[Kept]:
        words = _("A notice to you, for %(days)s days or until the sanction that it tells of ends.")
        yield Kept(_("Notices"), words % {"days": KEPT.days})

    def export(self, user: User) -> dict[str, object]:
        return {"notices": list(user.notices.order_by("pk").values("event", "detail", "text"))}

    def merge(self, guest: User, user: User, *, same_person: bool) -> None:
        if same_person:
            guest.notices.update(user=user)
            Notice.seen_by.through.objects.filter(user=guest).update(user=user)

    def rows_needing(self, guest: OuterRef) -> Iterable[QuerySet[Any]]:
        return ()
