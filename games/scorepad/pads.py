"""Changing a scorepad."""

from dataclasses import dataclass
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
from .scoring import as_tapped, scored, standing_after, ways_to_win

TAPS_REMEMBERED = 50
KEPT = timedelta(days=90)
"""After its last change, unless it is in a club's ledger."""

scorepad_changed = Signal()
"""With `pad`, inside the transaction that changed it."""
scorepad_begun_at_club = Signal()
"""With `pad` and `club_id`, inside the transaction that made it."""


@dataclass(frozen=True)
class Tap:
    id: str
    """Made up by the page, so that a tap which is sent twice counts once."""
    what: str
    """The word "undo", or a team and how it won, such as "1 court".
    """
    round: int | None = None
    """The number of the round that it is about. Without one it is about the next round, or for an undo, the last."""
    was: str = ""
    """For an undo: the result that its page showed for that round."""
    undoes: str = ""
    """For an undo of a tap that had not been sent yet: that tap's id."""


def locked(pad_id: str) -> Scorepad:
    return get_object_or_404(Scorepad.objects.select_for_update(no_key=True), pk=pad_id)


def save(pad: Scorepad) -> None:
    pad.version, pad.changed_at = pad.version + 1, timezone.now()
    pad.save()
    scorepad_changed.send(Scorepad, pad=pad)


@transaction.atomic
def apply(pad_id: str, user_id: int, tap: Tap) -> None:
    pad = scorepad_for(pad_id, user_id, Right.CHANGE, lock=True)
    if tap.id not in pad.taps and (_undo if tap.what == "undo" else _enter)(pad, tap):
        pad.taps = [*pad.taps, tap.id][-TAPS_REMEMBERED:]
        save(pad)


def fill_in(pad: Scorepad, results: list[str]) -> None:
    """All the rounds of a pad that was begun with no network. Once it has been changed here, they are too late."""
    if pad.version == 0:
        pad.rounds = []
        for result in results:
            _enter(pad, Tap("", result))
        pad.save()


def _enter(pad: Scorepad, tap: Tap) -> bool:
    """Returns False if another phone has already entered the same result for that round."""
    team, _space, how = tap.what.partition(" ")
    if team not in ("0", "1") or how not in ways_to_win(pad.rules):
        raise Refused(_("That is not a result under these rules."))
    number = tap.round or len(pad.rounds) + 1
    if pad.rounds[number - 1 : number] == [[int(team), how]]:
        return False
    if number != len(pad.rounds) + 1:
        raise _changed_elsewhere(number)
    if standing_after(scored(pad.rules, pad.rounds)).is_over(pad.rules):
        raise Refused(_("The match is already over. Undo a round to change it."))
    pad.rounds.append([int(team), how])
    return True


def _undo(pad: Scorepad, tap: Tap) -> bool:
    """Returns False if there is nothing to undo: the round has been undone, or the tap never counted."""
    number = tap.round or len(pad.rounds)
    if not 0 < number <= len(pad.rounds) or (tap.undoes and tap.undoes not in pad.taps):
        return False
    if number < len(pad.rounds) or tap.was not in ("", as_tapped(pad.rounds[-1])):
        raise _changed_elsewhere(number)
    pad.rounds.pop()
    return True


def _changed_elsewhere(number: int) -> Refused:
    words = _("Your tap for round %(number)s did not count, because another phone has changed the score. Check it.")
    return Refused(words % {"number": number})


@sweep(every=timedelta(hours=1))
def forget_old_scorepads(now: datetime) -> None:
    Scorepad.objects.filter(club=None, changed_at__lt=now - KEPT).delete()
