"""The other three seats: the same play always gets the same replies."""

from dataclasses import replace
from functools import partial
from random import Random

from games import bots
from games.live import thinking
from games.live.errors import Stale
from games.live.thinking import FALLBACK, MASTER, Readiness
from games.models import DailyDay, DailyDeal, DailyReply
from games.rules import SEATS, Action, SeatView

from .scoring import SEAT
from .search_queue import searches

SAMPLES = bots.Budget(samples=384)
"""A count and not a time, so that a busy worker chooses as an idle one does."""


def seeded_choice(day: DailyDay, shuffle: int, level: str, view: SeatView) -> Action:
    seed = " ".join((day.secret, str(shuffle), *view.board.actions))
    # Whoever is in the player's seat, the others take them for a person.
    view = replace(view, masters=tuple(seat for seat in SEATS if seat != SEAT and day.level == MASTER))
    return bots.choose(level, view, Random(seed), budget=SAMPLES)


def reply(deal: DailyDeal, view: SeatView, overdue_room: int | None = None) -> tuple[Action, str]:
    """An action, and the level that chose it. Raises `Stale`, to be asked again, if Master has yet to load or search.

    When the search is done, a worker is called to `overdue_room`.
    """
    level = deal.day.level
    # When chosen cards are kept waiting, forced ones wait too. Otherwise the player could tell them apart.
    if len(view.legal) == 1 and not searches.is_behind:
        return view.legal[0], level
    if known := _stored(deal, view):
        return known, level
    readiness = thinking.master.readiness() if level == MASTER else Readiness.UNAVAILABLE
    if readiness is Readiness.UNAVAILABLE:
        level = FALLBACK if level == MASTER else level
        return _choose_and_store(deal, level, view), level
    if readiness is Readiness.READY:
        searches.add((deal.pk, view.board.actions), partial(_search, deal, view), overdue_room)
    raise Stale


def _stored(deal: DailyDeal, view: SeatView) -> Action | None:
    return deal.replies.filter(after=" ".join(view.board.actions)).values_list("action", flat=True).first()


def _search(deal: DailyDeal, view: SeatView) -> Action:
    """Another worker may have got to this position while it waited."""
    return _stored(deal, view) or _choose_and_store(deal, MASTER, view)


def _choose_and_store(deal: DailyDeal, level: str, view: SeatView) -> Action:
    after, action = " ".join(view.board.actions), seeded_choice(deal.day, deal.shuffle, level, view)
    return DailyReply.objects.get_or_create(deal=deal, after=after, defaults={"action": action})[0].action
