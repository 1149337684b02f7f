"""Who may do what with a scorepad."""

from enum import Enum, auto

from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from courtpiece_site.core.refusals import Forbidden
from games.models import ClubPlayer, Scorepad


class Right(Enum):
    FOLLOW = auto()
    """Whoever has its link may read it."""
    CHANGE = auto()
    """Its owner may score, correct its names and enter it in a ledger.

    Once it is in a ledger, they may only while they are in that club, and the club's keepers may too.
    """


def may(pad: Scorepad, user_id: int | None, right: Right) -> bool:
    if right is Right.FOLLOW:
        return True
    if user_id is None or pad.club_id is None:
        return user_id is not None and pad.owner_id == user_id
    player = ClubPlayer.objects.filter(club=pad.club_id, user=user_id, state=ClubPlayer.State.MEMBER).first()
    return player is not None and (player.is_keeper or pad.owner_id == user_id)


def scorepad_for(pad_id: str, user_id: int | None, right: Right, *, lock: bool = False) -> Scorepad:
    """Raises `Forbidden` unless this user has the right. With `lock`, it is held until the transaction ends."""
    pad = get_object_or_404(Scorepad.objects.select_for_update(no_key=True) if lock else Scorepad, pk=pad_id.lower())
    if not may(pad, user_id, right):
        raise Forbidden(_("Only whoever keeps this score can change it."))
    return pad
