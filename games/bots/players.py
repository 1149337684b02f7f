"""Every computer player by name: the levels offered at tables, and the baselines they are measured by."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from random import Random
from typing import TypeAlias

from games.rules import Action, IllegalAction, SeatView
from games.rules.actions import BAYASI, CALLS
from games.rules.cards import is_card

from .smart import Habits, smart

Player: TypeAlias = Callable[[SeatView, Random], Action]


def random_player(view: SeatView, rng: Random) -> Action:
    """Any suit and any legal card, each as likely as the next."""
    return rng.choice([action for action in view.legal if is_card(action) or action in CALLS])


def easy(view: SeatView, rng: Random) -> Action:
    """Smart, with its mind on the cards half the time. Such a player has no business declaring bayasi."""
    if not view.board.calling and rng.random() < 0.5:
        return random_player(view, rng)
    return smart(view, rng, Habits(bayasi=False))


_LEVELS: dict[str, Player] = {"easy": easy, "smart": smart}
LEVELS: tuple[str, ...] = tuple(_LEVELS)
"""The levels offered at tables, weakest first."""

PLAYERS: dict[str, Player] = _LEVELS | {
    "random": random_player,
    "pile-blind": partial(smart, habits=Habits(pile=False)),
}


def choose(level: str, view: SeatView, rng: Random, *, may_declare: bool = True) -> Action:
    """One of `view.legal`. Without `may_declare` never bayasi: a stand-in may not stake a person's match."""
    if level not in _LEVELS:
        raise ValueError(f"the level must be one of {', '.join(LEVELS)}, not {level!r}")
    if not view.legal:
        raise IllegalAction("it is not this seat's turn")
    action = _LEVELS[level](view, rng)
    if action == BAYASI and not may_declare:
        # The card that it would have gone on to play.
        return _LEVELS[level](replace(view, board=view.board.after(BAYASI, view.hand)), rng)
    return action
