"""Changing a scorepad."""

from datetime import datetime, timedelta

from django.db import transaction
from django.dispatch import Signal
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.utils.translation import gettext as _

from courtpiece_site.core.refusals import Refused
from games.live.registry import sweep
from games.models import Scorepad

from .access import Right, scorepad_for
from .scoring import scored, standing_after, ways_to_win

TAPS_REMEMBERED = 50
KEPT = timedelta(days=90)
"""After its last change, unless it is in a club's ledger."""

scorepad_changed = Signal()
"""With `pad`, inside the transaction that changed it."""


def locked(pad_id: str) -> Scorepad:
    return get_object_or_404(Scorepad.objects.select_for_update(no_key=True), pk=pad_id)


def save(pad: Scorepad) -> None:
    pad.version, pad.changed_at = pad.version + 1, timezone.now()
    pad.save()
    scorepad_changed.send(Scorepad, pad=pad)


@transaction.atomic
def tap(pad_id: str, user_id: int, tap_id: str, what: str) -> None:
    """`what` is "undo", or a team and how it won, such as "1 court". A tap that is sent again changes nothing."""
    pad = scorepad_for(pad_id, user_id, Right.CHANGE, lock=True)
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
