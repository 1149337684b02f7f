"""Whom somebody may ask to be their friend."""

from django.db.models import Q
from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac
from django.utils.translation import gettext as _

from accounts.models import User
from courtpiece_site.core.refusals import Forbidden
from games.models import ClubPlayer, Friendship, Member, Participant


def link_of(user: User) -> str:
    """Whoever has it may ask to be their friend. That is all, so it need never be replaced."""
    return reverse("friend_link", args=[user.lasting_id, _signature(user.lasting_id)])


def by_link(lasting_id: int, signature: str) -> User | None:
    return _find(lasting_id) if constant_time_compare(signature.lower(), _signature(lasting_id)) else None


def known_to(user: User, lasting_id: int) -> User:
    """Any account, since it has a public profile, or a guest whom this user has met. Raises `Forbidden` otherwise."""
    other = _find(lasting_id)
    if other is None or (other.is_guest and not _have_met(user, other)):
        raise Forbidden(_("You have not met that player here. Ask them for their link."))
    return other


def _have_met(user: User, other: User) -> bool:
    members = ClubPlayer.objects.filter(state=ClubPlayer.State.MEMBER)
    places = (
        Friendship.among([user.pk, other.pk]),
        Member.objects.filter(user=other, room__in=user.memberships.filter(removed=False).values("room")),
        members.filter(user=other, club__in=members.filter(user=user).values("club")),
        Participant.objects.filter(user=other, match__participants__user=user),
    )
    return any(place.exists() for place in places)


def _find(lasting_id: int) -> User | None:
    return User.objects.filter(Q(pk=lasting_id) | Q(first_id=lasting_id), is_active=True).first()


def _signature(lasting_id: int) -> str:
    return salted_hmac("games.friends.link", str(lasting_id)).hexdigest()[:16]
