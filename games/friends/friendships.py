"""Making and ending friendships. A block always wins, and whoever is blocked sees only what silence would show."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from typing import Any

from django.db import transaction
from django.db.models import Q, QuerySet
from django.db.models.signals import m2m_changed
from django.dispatch import receiver
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.blocks import blocks_of
from accounts.models import User
from courtpiece_site.core.limits import FRIEND_REQUESTS_BY_USER
from courtpiece_site.core.refusals import Refused
from games.live.registry import sweep
from games.models import Friendship
from games.notices.sending import notify, withdraw_all

from . import news

State = Friendship.State
MOST_FRIENDS, MOST_WAITING = 200, 50
REQUEST_LASTS = timedelta(days=30)
"""Somebody who declines is not asked again by the same person until this has passed."""


def friends_of(user_id: int) -> QuerySet[User]:
    made = Friendship.of(user_id).filter(state=State.FRIENDS)
    theirs = Q(pk__in=made.values("asker")) | Q(pk__in=made.values("asked"))
    return User.objects.filter(theirs).exclude(pk=user_id).exclude(banned_until__gt=timezone.now())


def requests_to(user_id: int) -> QuerySet[Friendship]:
    asking = Friendship.objects.filter(asked=user_id, state=State.ASKED, withdrawn=False)
    return asking.exclude(asker__banned_until__gt=timezone.now())


def requests_from(user_id: int) -> QuerySet[Friendship]:
    return Friendship.objects.filter(asker=user_id, withdrawn=False).exclude(state=State.FRIENDS)


def standing(user_id: int, friendship: Friendship | None) -> str:
    """As this user may know it: "friends", "sent", "received" or nothing."""
    if friendship is None or friendship.withdrawn:
        return ""
    if friendship.state == State.FRIENDS:
        return "friends"
    if friendship.asker_id == user_id:
        return "sent"
    return "received" if friendship.state == State.ASKED else ""


@contextmanager
def between(user: User, other: User) -> Iterator[Friendship | None]:
    """Their friendship or request, under the locks of both."""
    with transaction.atomic():
        locked = {user_id: User.lock(user_id) for user_id in sorted({user.pk, other.pk})}
        if not all(each and each.is_active for each in locked.values()):
            raise Refused(_("That player has deleted their account."))
        yield Friendship.among(locked).first()


def ask(user: User, other: User) -> str:
    """Asking somebody who has asked is saying yes. Returns the new `standing`."""
    if user == other:
        raise Refused(_("That is you. Send the link to a friend."))
    with between(user, other) as friendship:
        if user.blocked.filter(pk=other.pk).exists():
            raise Refused(_("You have blocked that player. Unblock them in Settings first."))
        if (before := standing(user.pk, friendship)) in ("friends", "sent"):
            return before
        if friends_of(user.pk).count() >= MOST_FRIENDS:
            raise Refused(_("You can have up to %(count)d friends.") % {"count": MOST_FRIENDS})
        is_blocked = other.pk in blocks_of(user.pk)
        if friendship and friendship.asker_id == other.pk and not (friendship.withdrawn or is_blocked):
            _make_friends(friendship, user, other)
            return "friends"
        FRIEND_REQUESTS_BY_USER.spend(user.pk)
        if friendship and friendship.asker_id == user.pk:
            friendship.withdrawn = False
            friendship.save()
        else:
            Friendship.among([user.pk, other.pk]).delete()
            unheard = is_blocked or requests_to(other.pk).count() >= MOST_WAITING
            Friendship.objects.create(asker=user, asked=other, state=State.DECLINED if unheard else State.ASKED)
            if not unheard:
                notify(other, news.AsksToBeFriends(user))
        return "sent"


def _make_friends(friendship: Friendship, user: User, asker: User) -> None:
    if friends_of(asker.pk).count() >= MOST_FRIENDS:
        raise Refused(_("That player has as many friends as one can have."))
    friendship.state, friendship.since = State.FRIENDS, timezone.now()
    friendship.save()
    _take_back_news(user, asker)
    notify(asker, news.NowFriends(user))


def end(user: User, other: User) -> None:
    """Decline their request, take back one's own, or stop being friends. The other is not told."""
    with between(user, other) as friendship:
        _end(friendship, user, other)


def _end(friendship: Friendship | None, user: User, other: User) -> None:
    if friendship is None:
        return
    _take_back_news(user, other)
    _take_back_news(other, user)
    if friendship.state == State.FRIENDS:
        friendship.delete()
        return
    if friendship.asker_id == user.pk:
        friendship.withdrawn = True
    else:
        friendship.state, friendship.since = State.DECLINED, timezone.now()
    friendship.save()


def _take_back_news(reader: User, about: User) -> None:
    withdraw_all(Q(user=reader, topic=news.FriendNews(about).topic()))


@receiver(m2m_changed, sender=User.blocked.through)
def end_on_a_block(instance: User, action: str, reverse: bool, pk_set: set[int] | None, **kwargs: Any) -> None:
    for other in User.objects.filter(pk__in=pk_set or ()) if action == "post_add" else ():
        blocker, blocked = (other, instance) if reverse else (instance, other)
        _end(Friendship.among([blocker.pk, blocked.pk]).first(), blocker, blocked)


@sweep(every=timedelta(hours=1))
def forget_old_requests(now: datetime) -> None:
    Friendship.objects.exclude(state=State.FRIENDS).filter(since__lt=now - REQUEST_LASTS).delete()
