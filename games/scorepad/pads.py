"""Changing a scorepad, and who may."""

from datetime import datetime, timedelta
from typing import Any

from django.db import transaction
from django.dispatch import Signal, receiver
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.signals import gathering_data, guest_absorbed, user_departing
from courtpiece_site.core.refusals import Forbidden, Refused
from games.live.registry import sweep
from games.models import ClubPlayer, Scorepad

from .scoring import scored, standing_after, ways_to_win

TAPS_REMEMBERED = 50
KEPT = timedelta(days=90)
"""After its last change, unless it is in a club's ledger."""

scorepad_changed = Signal()
"""With `pad`, inside the transaction that changed it."""


def may_edit(pad: Scorepad, user: User | None) -> bool:
    """Its owner; but once it is in a ledger, only while they are in that club, and then its keepers too."""
    if user is None or pad.club_id is None:
        return user is not None and pad.owner_id == user.pk
    player = ClubPlayer.objects.filter(club=pad.club_id, user=user, state=ClubPlayer.State.MEMBER).first()
    return player is not None and (player.is_keeper or pad.owner_id == user.pk)


def locked(pad_id: str) -> Scorepad:
    return get_object_or_404(Scorepad.objects.select_for_update(no_key=True), pk=pad_id)


def save(pad: Scorepad) -> None:
    pad.version, pad.changed_at = pad.version + 1, timezone.now()
    pad.save()
    scorepad_changed.send(Scorepad, pad=pad)


@transaction.atomic
def tap(pad_id: str, user: User | None, tap_id: str, what: str) -> None:
    """`what` is "undo", or a team and how it won, such as "1 court". A tap that is sent again changes nothing."""
    pad = locked(pad_id)
    if not may_edit(pad, user):
        raise Forbidden(_("Only whoever keeps this score can change it."))
    if tap_id in pad.taps:
        return
    team, _space, how = what.partition(" ")
    if what == "undo":
        pad.rounds = pad.rounds[:-1]
    elif team not in ("0", "1") or how not in ways_to_win(pad.rules):
        raise Refused(_("That is not a result under these rules."))
    elif standing_after(scored(pad.rules, pad.rounds)).winner(pad.rules) is not None:
        raise Refused(_("The match is already over. Undo a round to change it."))
    else:
        pad.rounds.append([int(team), how])
    pad.taps = [*pad.taps, tap_id][-TAPS_REMEMBERED:]
    save(pad)


@sweep(every=timedelta(hours=1))
def forget_old_scorepads(now: datetime) -> None:
    Scorepad.objects.filter(club=None, changed_at__lt=now - KEPT).delete()


@receiver(guest_absorbed)
def hand_over(guest: User, user: User, **kwargs: Any) -> None:
    guest.scorepads.update(owner=user)


@receiver(user_departing)
def delete_own(user: User, **kwargs: Any) -> None:
    user.scorepads.filter(club=None).delete()


@receiver(gathering_data)
def scorepads_of(user: User, **kwargs: Any) -> dict[str, object]:
    return {
        "scorepads": list(user.scorepads.order_by("began_at").values("id", "names", "options", "rounds", "began_at"))
    }
