"""What Master thinks of a position, for the coach. Every figure is for the team of the seat to move."""

from collections.abc import Mapping
from dataclasses import dataclass

from games.rules import Action


@dataclass(frozen=True, slots=True)
class Prospect:
    """What follows from one action."""

    points: float
    """Expected points for the round, less the opponents'. Points past the match's target do not count."""
    win_chance: float
    loss: float
    """The best action's points less these. It can be negative where the two are all but equal."""
    error: float
    """The standard error of `loss`, from trying both actions on the same deals."""


@dataclass(frozen=True, slots=True)
class Appraisal:
    best: Action
    prospects: Mapping[Action, Prospect]
    """One for each legal action."""
    samples: int

    @property
    def win_chance(self) -> float:
        """The chance of winning the round after the best action."""
        return self.prospects[self.best].win_chance
