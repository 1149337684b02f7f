"""What is kept of the notices that a person was given."""

from collections.abc import Iterable, Iterator
from typing import Any
from urllib.parse import urlsplit

from allauth.account.signals import password_changed, password_reset
from django.db.models import OuterRef, QuerySet
from django.dispatch import receiver
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.models import User
from accounts.user_data import Kept, UserData
from games.models import Notice, PushChoices

from .news import KEPT


class NoticeData(UserData):
    relations = (
        "games.Notice.user",
        "games.Notice.seen_by",
        "games.Presence.user",
        "games.PushChoices.user",
        "games.Subscription.user",
    )
    moderated_models = ("games.Notice",)
    moderators_see = gettext_lazy("The notices that they have posted to a room, or to everyone.")

    def kept(self) -> Iterator[Kept]:
        words = _("A notice to you, for %(days)s days or until the sanction that it tells of ends.")
        yield Kept(_("Notices"), words % {"days": KEPT.days})
        yield Kept(
            _("Notifications"),
            _(
                "Only if you turn them on: your browser's address at its maker's push service, and its language and "
                "time zone, until you turn them off or sign out. Each message passes through that service, "
                "encrypted so that only your browser can read it."
            ),
        )
        yield Kept(
            _("Whether you are online"),
            _("For a few minutes. Only your friends and clubs see it, and you can hide it under Friends."),
        )

    def export(self, user: User) -> dict[str, object]:
        browsers = [
            {"service": urlsplit(each.endpoint).hostname, "language": each.language, "zone": each.zone}
            for each in user.subscriptions.order_by("pk")
        ]
        choices = PushChoices.objects.filter(user=user).values("kinds_off", "quiet_from", "quiet_until").first()
        return {
            "notices": list(user.notices.order_by("pk").values("event", "detail", "text")),
            "notifications": {"browsers": browsers, "choices": choices},
        }

    def merge(self, guest: User, user: User, *, same_person: bool) -> None:
        guest.subscriptions.all().delete()
        if same_person:
            PushChoices.objects.filter(user=guest).update(user=user)
            guest.notices.update(user=user)
            Notice.seen_by.through.objects.filter(user=guest).update(user=user)

    def rows_needing(self, guest: OuterRef) -> Iterable[QuerySet[Any]]:
        return ()


@receiver([password_changed, password_reset])
def end_subscriptions(user: User, **kwargs: Any) -> None:
    """A new password signs other browsers out, but their sessions stay in the database until they next come."""
    user.subscriptions.all().delete()
