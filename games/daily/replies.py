"""The other three seats: the same play always gets the same replies."""

from random import Random

from games import bots
from games.live import thinking
from games.live.errors import Stale
from games.live.thinking import FALLBACK, MASTER, Readiness
from games.models import DailyDay, DailyDeal, DailyReply
from games.rules import Action, SeatView

SAMPLES = bots.Budget(samples=384)
"""A count and not a time, so that a busy worker chooses as an idle one does."""


def seeded_choice(day: DailyDay, shuffle: int, level: str, view: SeatView) -> Action:
    seed = " ".join((day.secret, str(shuffle), *view.board.actions))
    return bots.choose(level, view, Random(seed), budget=SAMPLES)


def reply(deal: DailyDeal, view: SeatView) -> tuple[Action, str]:
    """An action, and the level that chose it. Raises `Stale` while Master is loading, to be asked again."""
    level, after = deal.day.level, " ".join(view.board.actions)
    if len(view.legal) == 1:
        return view.legal[0], level
    if known := deal.replies.filter(after=after).first():
        return known.action, level
    readiness = thinking.master.readiness() if level == MASTER else Readiness.READY
    if readiness is Readiness.WARMING:
        raise Stale
    if readiness is Readiness.UNAVAILABLE:
        level = FALLBACK
    action = seeded_choice(deal.day, deal.shuffle, level, view)
    return DailyReply.objects.get_or_create(deal=deal, after=after, defaults={"action": action})[0].action, level
