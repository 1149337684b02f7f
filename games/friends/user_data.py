"""What is kept about somebody's friends."""

from collections.abc import Iterator
from typing import Any

from django.db.models import OuterRef, Q, QuerySet
from django.utils.translation import gettext as _

from accounts.blocks import blocks_of
from accounts.models import User
from accounts.user_data import Kept, UserData
from games.models import Friendship, Invitation, Notice
from games.notices.sending import withdraw_all

from . import invitations, news
from .friendships import REQUEST_LASTS, State, friends_of, requests_from, requests_to


class FriendData(UserData):
    relations = ("games.Friendship.asker", "games.Friendship.asked", "games.Invitation.sender", "games.Invitation.to")

    def kept(self) -> Iterator[Kept]:
        words = _(
            "Who your friends are, until one of you ends it; a request for %(days)s days; an invitation for a day. "
            "Nobody else sees your list. If you meet a friend as an opponent in ranked play, that table and the "
            "moderators are told."
        )
        yield Kept(_("Your friends"), words % {"days": REQUEST_LASTS.days})

    def export(self, user: User) -> dict[str, object]:
        theirs = Invitation.objects.filter(Q(sender=user) | Q(to=user)).select_related("sender", "to").order_by("pk")
        return {
            "friends": [friend.full_label for friend in friends_of(user.pk)],
            "friend_requests": {
                "sent": [each.asked.full_label for each in requests_from(user.pk).select_related("asked")],
                "received": [each.asker.full_label for each in requests_to(user.pk).select_related("asker")],
            },
            "invitations": [
                {"from": each.sender.name, "to": each.to.name, "state": each.state, "at": each.changed_at}
                for each in theirs
            ],
        }

    def asks_before_merge(self, guest: User) -> bool:
        return friends_of(guest.pk).exists()

    def merge(self, guest: User, user: User, *, same_person: bool) -> None:
        """Somebody who says that they are the guest gets their friends, but not past a block."""
        theirs = Friendship.of(guest.pk)
        if same_person:
            guest.invitations.update(to=user)
            guest.invitations_sent.update(sender=user)
        else:
            self.delete(guest)
            unwanted = {user.pk, *blocks_of(user.pk), *friends_of(user.pk).values_list("pk", flat=True)} - {guest.pk}
            theirs.filter(~Q(state=State.FRIENDS) | Q(asker__in=unwanted) | Q(asked__in=unwanted)).delete()
            coming = [each.other_than(guest.pk) for each in theirs]
            Friendship.of(user.pk).filter(Q(asker__in=coming) | Q(asked__in=coming)).delete()
        theirs.filter(asker=guest).update(asker=user)
        theirs.filter(asked=guest).update(asked=user)

    def delete(self, user: User) -> None:
        """Other people's notices name them."""
        for invitation in Invitation.objects.filter(Q(sender=user) | Q(to=user)):
            invitations.settle(invitation, Invitation.State.LAPSED)
        Notice.objects.filter(topic=f"answer of {user.lasting_id}").delete()
        withdraw_all(Q(topic=news.FriendNews(user).topic()))

    def rows_needing(self, guest: OuterRef) -> Iterator[QuerySet[Any]]:
        yield Friendship.objects.filter(Q(asker=guest) | Q(asked=guest), state=State.FRIENDS)
