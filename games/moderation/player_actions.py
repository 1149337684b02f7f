"""What staff can do to a person. Each is logged, and the person is told."""

import secrets
from contextlib import suppress
from datetime import timedelta

from django.contrib.auth.models import Group
from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import sanctions
from accounts.models import RetiredUsername, Sanction, User
from courtpiece_site.core.refusals import Forbidden, Refused
from games.clubs.keepers import replace_keepers
from games.display.times import in_figures
from games.live.editing import RoomGone, editing
from games.models import Member, Message
from games.notices.news import News
from games.notices.sending import notify, redraw_connected
from games.ranked import queueing
from games.room_base import seating

from . import log, news
from .rights import MODERATORS, require_power_over

DOUBLE_TAP = timedelta(seconds=10)
LIFTED: dict[str, type[News]] = {
    Sanction.Kind.MUTE: news.MuteLifted,
    Sanction.Kind.BAN: news.BanLifted,
    Sanction.Kind.QUEUE_BAN: news.QueueBanLifted,
}


@transaction.atomic
def remove_message(actor: User, message: Message, reason: str) -> None:
    require_power_over(actor, message.author)
    if not Message.objects.filter(pk=message.pk).delete()[0]:
        raise Refused(_("That has already been done."))
    log.record(actor, "remove-message", message.author, reason, message.text)
    notify(message.author, news.MessageRemoved(reason=reason))
    redraw_connected(Q(member__room=message.room_id))


@transaction.atomic
def mute(actor: User, user: User, reason: str, length: timedelta) -> None:
    until = _sanction(actor, user, Sanction.Kind.MUTE, reason, length).until
    notify(user, news.Muted(until, reason=reason))


@transaction.atomic
def ban(actor: User, user: User, reason: str, length: timedelta | None) -> None:
    _sanction(actor, user, Sanction.Kind.BAN, reason, length)
    queueing.leave(user)
    replace_keepers(user.club_players.all())
    rooms = user.memberships.filter(removed=False, left=False, room__closed_at=None)
    for room_id in list(rooms.order_by("room_id").values_list("room_id", flat=True)):
        with suppress(RoomGone), editing(room_id) as table:
            if member := table.members.get(user.pk):
                table.mode.expel(table, member)


def _sanction(actor: User, user: User, kind: str, reason: str, length: timedelta | None) -> Sanction:
    require_power_over(actor, user)
    User.lock(user.pk)
    before = Sanction.in_force(user.pk, kind)
    if before and _is_double_tap(before, reason, length):
        return before
    sanction = sanctions.impose(user, kind, reason, length)
    log.record(actor, kind, user, reason, f"{_end_of(before) if before else ''} → {_end_of(sanction)}".strip())
    return sanction


def _is_double_tap(before: Sanction, reason: str, length: timedelta | None) -> bool:
    now = timezone.now()
    same_end = abs(now + length - before.until) < DOUBLE_TAP if length and before.until else length == before.until
    return before.reason == reason and same_end and now - before.began_at < DOUBLE_TAP


def _end_of(sanction: Sanction) -> str:
    return in_figures(sanction.until) if sanction.until else "∞"


@transaction.atomic
def lift(actor: User, sanction: Sanction, reason: str) -> None:
    user = sanction.user
    require_power_over(actor, user)
    if sanction.replaced:
        raise Refused(_("A later sanction has replaced this one. Lift that instead."))
    if not sanctions.lift(sanction):
        raise Refused(_("That has already been done."))
    log.record(actor, "lift", user, reason, sanction.get_kind_display())
    notify(user, LIFTED[sanction.kind](reason=reason))


def remove_from_room(actor: User, member: Member, reason: str) -> None:
    require_power_over(actor, member.user)
    with editing(member.room_id) as table:
        present = table.members.get(member.user_id)
        if present is None or present.removed or table.room.closed_at:
            raise Refused(_("They are no longer in the room."))
        removed = news.RemovedFromRanked if table.mode.counts_as_ranked and table.running else news.Removed
        seating.send_out(table, present)
        log.record(actor, "remove-player", member.user, reason, table.room.code)
        notify(member.user, removed(table.room, reason=reason))


@transaction.atomic
def reset_name(actor: User, user: User, reason: str, handle_too: bool = False) -> None:
    require_power_over(actor, user)
    log.record(actor, "reset-name", user, reason)
    user.display_name = ""
    if handle_too := handle_too and not user.is_guest:
        while User.by_handle(handle := f"player{secrets.randbelow(10**6):06}"):
            pass
        RetiredUsername.add(user.username, user)
        user.username = handle
    user.save(update_fields=["display_name", "username"])
    notify(user, news.UsernameReset(user.username, reason=reason) if handle_too else news.NameReset(reason=reason))
    # Their name also shows at tables where they are offline, and beside what they have said.
    spoke_in = Message.objects.filter(author=user).values("room")
    redraw_connected(Q(member__room__in=user.memberships.values("room")) | Q(member__room__in=spoke_in))


def appoint(actor: User, user: User, reason: str) -> None:
    _set_moderator(actor, user, reason, True)


def stand_down(actor: User, user: User, reason: str) -> None:
    _set_moderator(actor, user, reason, False)


@transaction.atomic
def _set_moderator(actor: User, user: User, reason: str, moderates: bool) -> None:
    if not actor.is_superuser or user.is_guest or user.is_superuser:
        raise Forbidden(_("Only an admin chooses moderators, from players with an account."))
    user.is_staff = moderates
    user.save(update_fields=["is_staff"])
    user.groups.set([Group.objects.get(name=MODERATORS)] if moderates else [])
    log.record(actor, "appoint" if moderates else "stand-down", user, reason)
