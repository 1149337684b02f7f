"""The players that `bot` and `arena` name, with the clock that `games.bots` may not read for itself."""

import sys
from argparse import ArgumentTypeError
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from random import Random

from django.core.management.base import CommandError

from games.bots import Budget, choose, load_master
from games.bots.players import PLAYERS, Player
from games.rules import Action, SeatView


def player_name(text: str) -> str:
    module, _, function = text.partition(":")
    if text not in PLAYERS and not all(part.isidentifier() for part in (*module.split("."), function)):
        raise ArgumentTypeError(f"must be one of {', '.join(PLAYERS)}, or module:function, not {text!r}")
    return text


def find_player(name: str, *, samples: int | None, ms: int | None, clock: Callable[[], float]) -> Player:
    if name == "master":
        return _master(samples, ms, clock)
    return PLAYERS[name] if name in PLAYERS else _imported(name)


def _master(samples: int | None, ms: int | None, clock: Callable[[], float]) -> Player:
    try:
        load_master()
    except ImportError as error:
        raise CommandError(f"Master needs numba, which could not be imported: {error}") from None

    def master(view: SeatView, rng: Random) -> Action:
        start = clock()
        expired = None if ms is None else lambda: 1000 * (clock() - start) >= ms
        return choose("master", view, rng, budget=Budget(samples, expired))

    return master


def _imported(name: str) -> Player:
    module, _, function = name.partition(":")
    # As `python -m` would, look in the current folder too.
    sys.path.append(str(Path.cwd()))
    try:
        player: Player = getattr(import_module(module), function)
    except (ImportError, AttributeError) as error:
        raise CommandError(f"cannot load {name}: {error}") from None
    if not callable(player):
        raise CommandError(f"{name} is not a function")
    return player
