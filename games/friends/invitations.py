"""Inviting a friend to a table, or to be a ranked partner."""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from courtpiece_site.core.limits import INVITATIONS_BY_USER
from courtpiece_site.core.refusals import Forbidden, Refused
from games.live.editing import editing
from games.live.registry import sweep
from games.live.table import Table
from games.models import Invitation, Kind, Room, Ticket
from games.notices.sending import notify, withdraw, withdraw_all
from games.ranked import queueing
from games.room_base import seating
from games.room_base.opening import open_room
from games.room_base.setup import Setup

from . import news
from .friendships import between, friends_of

State = Invitation.State
LEFT_IN_PEACE = timedelta(minutes=30)
"""After declining, by the friend who invited them."""
KEPT = timedelta(days=1)


def to_new_table(user: User, friend: User) -> Room:
    """If the user is already waiting in a lobby for other friends, that is the table."""
    _check(user, friend)
    with between(user, friend):
        lobbies = Room.objects.filter(kind=Kind.FRIENDS, host=user, seats__user=user, match=None, closed_at=None)
        waiting = lobbies.filter(pk__in=user.invitations_sent.values("room"), changed_at__gt=_lately()).last()
        if waiting is None or why_not(Table.load(waiting), user, friend):
            waiting = open_room(user, Kind.FRIENDS, Setup.last_of(user, Kind.FRIENDS))
        _send(user, friend, room=waiting)
    return waiting


def to_table(user: User, friend: User, table: Table) -> None:
    _check(user, friend)
    if reason := why_not(table, user, friend):
        raise Refused(reason)
    with between(user, friend):
        _send(user, friend, room=table.room)


def to_partner(user: User, friend: User, queue: str) -> None:
    _check(user, friend)
    if user.is_guest or friend.is_guest:
        raise Refused(_("Ranked play takes an account, for both partners."))
    with between(user, friend):
        own = Ticket.objects.filter(user=user, queue=queue).exclude(party="").first()
        if own is None or Ticket.objects.filter(party=own.party).count() > 1:
            queueing.join(user, queue, with_partner=True)
        _send(user, friend, party=Ticket.objects.get(user=user).party)


def why_not(table: Table, user: User, friend: User) -> str | None:
    """Why this user cannot offer this friend a seat here."""
    is_open = table.admits(user.pk) and not seating.barrier(table, friend.pk)
    if is_open and not (table.seat_of(friend.pk) or seating.no_seat(table, friend.pk)):
        return None
    return _("There is no seat free for them at this table.")


def _lately() -> datetime:
    return timezone.now() - news.INVITATION_LASTS


def _check(user: User, friend: User) -> None:
    if not friends_of(user.pk).filter(pk=friend.pk).exists():
        raise Forbidden(_("You can invite only your friends."))
    declined = user.invitations_sent.filter(to=friend, state=State.DECLINED)
    if declined.filter(changed_at__gt=timezone.now() - LEFT_IN_PEACE).exists():
        raise Refused(_("%(name)s has just said no. You can ask again in a while.") % {"name": friend.name})


def _send(user: User, friend: User, *, room: Room | None = None, party: str = "") -> None:
    """It replaces any other that this friend has from this user. The same one, sent twice, tells them once."""
    earlier = list(user.invitations_sent.filter(to=friend, state=State.OPEN))
    if any((each.room, each.party) == (room, party) for each in earlier):
        return
    INVITATIONS_BY_USER.spend(user.pk)
    for each in earlier:
        settle(each, State.LAPSED)
    # Somebody who invites a friend can play after all.
    for declined in friend.invitations_sent.filter(to=user, state=State.DECLINED):
        withdraw(friend, news.InvitationDeclined(declined))
        declined.delete()
    invitation = Invitation.objects.create(sender=user, to=friend, room=room, party=party)
    notify(friend, (news.InvitedToTable if room else news.InvitedToPartner)(invitation))


def accept(invitation: Invitation) -> str:
    """Returns where to go."""
    if invitation.state != State.ACCEPTED:
        if _state_now(invitation) not in (State.OPEN, State.ACCEPTED):
            raise Refused(_("That invitation is over: the seat has gone, or your friend has left."))
        if invitation.room_id:
            with editing(invitation.room_id) as table:
                seating.enter(table, invitation.to, to_play=True, unasked=table.is_host(invitation.sender_id))
        else:
            queueing.join_partner(invitation.to, invitation.party)
        settle(invitation, State.ACCEPTED)
    return invitation.room.get_absolute_url() if invitation.room else reverse("ranked")


@transaction.atomic
def settle(invitation: Invitation, state: str) -> None:
    if Invitation.objects.filter(pk=invitation.pk, state=State.OPEN).update(state=state, changed_at=timezone.now()):
        withdraw_all(Q(user=invitation.to_id, topic=news.InvitationNews(invitation).topic()))
        if state != State.LAPSED:
            told = news.InvitationAccepted if state == State.ACCEPTED else news.InvitationDeclined
            notify(invitation.sender_id, told(invitation))


def _state_now(invitation: Invitation) -> str:
    """A friend may also come by the room's own link, as they do from a notification."""
    sender, friend = invitation.sender, invitation.to
    if invitation.state != State.OPEN:
        return invitation.state
    if invitation.changed_at < _lately() or not friends_of(friend.pk).filter(pk=sender.pk).exists():
        return State.LAPSED
    if invitation.room_id is None:
        pair = set(Ticket.objects.filter(party=invitation.party).values_list("user", flat=True))
        return State.ACCEPTED if friend.pk in pair else State.OPEN if pair == {sender.pk} else State.LAPSED
    if (table := Table.find_readable(invitation.room_id)) is None:
        return State.LAPSED
    if table.seat_of(friend.pk) or (friend.pk in table.members and table.members[friend.pk].wants_seat):
        return State.ACCEPTED
    return State.LAPSED if why_not(table, sender, friend) else State.OPEN


@sweep(every=timedelta(seconds=3))
def settle_invitations(now: datetime) -> None:
    for invitation in Invitation.objects.filter(state=State.OPEN).select_related("sender", "to"):
        if (state := _state_now(invitation)) != State.OPEN:
            settle(invitation, state)


@sweep(every=timedelta(hours=1))
def forget_old_invitations(now: datetime) -> None:
    Invitation.objects.filter(changed_at__lt=now - KEPT).delete()
