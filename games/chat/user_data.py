"""What is kept of a person's chat."""

from collections.abc import Iterator

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.models import User
from accounts.user_data import Kept, UserData
from courtpiece_site.core.streaming import in_batches
from games.models import Message
from games.models.chat import MESSAGES_KEPT


class ChatData(UserData):
    relations = ("games.Message.author",)
    moderators_see = gettext_lazy("The table talk in every room, whether or not it was reported.")

    def kept(self) -> Iterator[Kept]:
        words = _(
            "%(chat_days)s days. If a message is reported, a copy of it and of the talk around it stays with the "
            "report."
        )
        yield Kept(_("Table talk"), words % {"chat_days": MESSAGES_KEPT.days})

    def export(self, user: User) -> dict[str, object]:
        own = in_batches(Message.objects.filter(author=user))
        return {"messages": ({"text": message.text, "sent_at": message.sent_at} for message in own)}

    def merge(self, guest: User, user: User, *, same_person: bool) -> None:
        """Otherwise it stays the guest's, so that a report of it is about whoever wrote it."""
        if same_person:
            Message.objects.filter(author=guest).update(author=user)

    def keeps_merged_guest(self, guest: User) -> bool:
        return Message.objects.filter(author=guest).exists()
