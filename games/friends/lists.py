"""Somebody's friends, and the people around them, as pages list them."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from games.models import Friendship, Invitation
from games.notices.whereabouts import Whereabouts, whereabouts

from .friendships import friends_of, standing
from .invitations import LEFT_IN_PEACE, State


@dataclass(frozen=True)
class Friend:
    user: User
    where: Whereabouts
    invitation: Invitation | None
    """The latest that the reader has lately sent them."""

    @property
    def answer(self) -> str:
        words = {
            State.OPEN: _("Invited"),
            State.ACCEPTED: _("Accepted your invitation"),
            State.DECLINED: _("Cannot play just now. You can ask again in half an hour."),
            State.LAPSED: _("Did not answer in time"),
        }
        return words[State(self.invitation.state)] if self.invitation else ""

    @property
    def has_declined(self) -> bool:
        return bool(self.invitation and self.invitation.state == State.DECLINED)


def friends_list(user: User) -> list[Friend]:
    """Those who are about come first."""
    friends = list(friends_of(user.pk))
    where = whereabouts([friend.pk for friend in friends])
    lately = user.invitations_sent.filter(changed_at__gt=timezone.now() - LEFT_IN_PEACE).order_by("pk")
    invited = {invitation.to_id: invitation for invitation in lately}
    found = [Friend(friend, where[friend.pk], invited.get(friend.pk)) for friend in friends]
    return sorted(found, key=lambda friend: (friend.where, friend.user.name.casefold(), friend.user.pk))


def standings(user: User, others: Iterable[User]) -> list[tuple[User, str]]:
    """Those of `others` whom the user has not blocked, each with their `standing`."""
    known = {each.other_than(user.pk): each for each in Friendship.of(user.pk)}
    left_out = {user.pk, *user.blocked.values_list("pk", flat=True)}
    people = (other for other in dict.fromkeys(others) if other.pk not in left_out and other.is_active)
    return [(other, standing(user.pk, known.get(other.pk))) for other in people]
