"""What friends are told of each other."""

from dataclasses import dataclass
from datetime import timedelta

from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from games.models import Invitation
from games.models.push import PushKind
from games.notices.news import News

INVITATION_LASTS = timedelta(minutes=30)


@dataclass(frozen=True)
class FriendNews(News):
    person: User

    def detail(self) -> str:
        return self.person.full_label

    def link(self) -> str:
        return reverse("friends")

    def topic(self) -> str:
        return f"friend {self.person.lasting_id}"


class AsksToBeFriends(FriendNews):
    event = "friend_asked"
    words = _("%(detail)s wants to be your friend.")
    answers = (("accept", _("Accept")), ("decline", _("No, thanks")))

    def answer_at(self) -> str:
        return reverse("friend", args=[self.person.lasting_id])


class NowFriends(FriendNews):
    event = "friend_made"
    words = _("You and %(detail)s are now friends.")
    true_for = timedelta(days=7)


@dataclass(frozen=True)
class InvitationNews(News):
    invitation: Invitation
    true_for = INVITATION_LASTS

    def topic(self) -> str:
        return f"invitation {self.invitation.pk}"


class InvitedToTable(InvitationNews):
    event = "invited_to_table"
    words = _("%(detail)s invites you to play Rung.")
    push_kind = PushKind.INVITATION
    answers = (("accept", _("Sit down")), ("decline", _("Not now")))

    def detail(self) -> str:
        return self.invitation.sender.name

    def link(self) -> str:
        room = self.invitation.room
        return room.get_absolute_url() if room else reverse("partner", args=[self.invitation.party])

    def answer_at(self) -> str:
        return reverse("invitation", args=[self.invitation.pk])


class InvitedToPartner(InvitedToTable):
    event = "invited_to_partner"
    words = _("%(detail)s asks you to be their partner in ranked play.")
    answers = (("accept", _("Join as their partner")), ("decline", _("Not now")))


class Answered(InvitationNews):
    true_for = timedelta(minutes=5)

    def detail(self) -> str:
        return self.invitation.to.name

    def topic(self) -> str:
        return f"answer of {self.invitation.to.lasting_id}"


class InvitationAccepted(Answered):
    event = "invitation_accepted"
    words = _("%(detail)s has accepted your invitation.")
    true_for = timedelta(minutes=1)


class InvitationDeclined(Answered):
    event = "invitation_declined"
    words = _("%(detail)s cannot play just now.")
