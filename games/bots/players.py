"""Every computer player by name: the levels offered at tables, and the baselines they are measured by."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from random import Random
from typing import TypeAlias

from games.rules import Action, IllegalAction, Round, SeatView
from games.rules.actions import BAYASI, CALLS, OPEN, SEALS, STOP
from games.rules.cards import is_card
from games.rules.view import Impressions

from .appraisal import Appraisal
from .budget import Budget
from .smart import Habits, smart

Player: TypeAlias = Callable[[SeatView, Random], Action]


def random_player(view: SeatView, rng: Random) -> Action:
    """Any suit, any legal card or an opening, each as likely as the next. It never plays on."""
    if view.board.choosing:
        return STOP
    return rng.choice([each for each in view.legal if is_card(each) or each in CALLS or each in SEALS or each == OPEN])


def easy(view: SeatView, rng: Random) -> Action:
    """Smart, with its mind on the cards half the time. Such a player has no business declaring bayasi.

    Once a team has the first seven and may play on, it pays attention.
    """
    board = view.board
    if not (board.calling or board.choosing or board.played_on) and rng.random() < 0.5:
        return random_player(view, rng)
    return smart(view, rng, Habits(bayasi=False))


def master_player(view: SeatView, rng: Random, budget: Budget | None = None, *, may_declare: bool = True) -> Action:
    from .master.search import decide

    return decide(view, rng, budget or Budget(), may_declare=may_declare)


def load_master() -> None:
    """Compile all that Master will ever call, or load it from numba's cache. Raises ImportError without numba."""
    from .master.search import warm_up

    warm_up()


_LEVELS: dict[str, Player] = {"easy": easy, "smart": smart, "master": master_player}
LEVELS: tuple[str, ...] = tuple(_LEVELS)
"""The levels offered at tables, weakest first."""

PLAYERS: dict[str, Player] = _LEVELS | {
    "random": random_player,
    "pile-blind": partial(smart, habits=Habits(pile=False)),
}


def choose(
    level: str, view: SeatView, rng: Random, *, may_declare: bool = True, budget: Budget | None = None
) -> Action:
    """One of `view.legal`. Without `may_declare` never bayasi or playing on.

    A stand-in may not stake a person's points. Only Master searches, so only it heeds `budget`.
    """
    if level not in _LEVELS:
        raise ValueError(f"the level must be one of {', '.join(LEVELS)}, not {level!r}")
    _check_turn(view)
    if view.board.choosing and not may_declare:
        return STOP
    if level == "master":
        return master_player(view, rng, budget, may_declare=may_declare)
    action = _LEVELS[level](view, rng)
    if action == BAYASI and not may_declare:
        # The card that it would have gone on to play.
        return _LEVELS[level](replace(view, board=view.board.after(BAYASI, view.hand)), rng)
    return action


def appraise(view: SeatView, rng: Random, budget: Budget | None = None) -> Appraisal:
    """What Master makes of every legal action, knowing only what the seat to move knows."""
    from .master import search

    _check_turn(view)
    return search.appraise(view, rng, budget or Budget())


def impressions_after(round: Round, earlier: Impressions = ()) -> Impressions:
    """What Master has seen of each seat's play, once `round` is over and its hands are on show. It needs numba."""
    from .master import beliefs

    return beliefs.impressions_after(round, earlier)


def _check_turn(view: SeatView) -> None:
    if not view.legal:
        raise IllegalAction("it is not this seat's turn")
