"""Where a match's cards come from, and when it is over."""

from collections.abc import Sequence
from dataclasses import dataclass

from games.models import Match
from games.rules import Action, Card, Result, Standing
from games.rules.shuffle import toss


@dataclass(frozen=True)
class Deal:
    standing: Standing
    """The caller, and the score so far."""
    deck: Sequence[Card]
    actions: Sequence[Action] = ()
    """Already made, for a round that starts from a stored position."""


class DealSource:
    """As it stands here: the match's own shuffle, played to its target."""

    shuffled = True
    """The decks follow from the match's secret and the players' salts. The deal waits for those, and can be checked."""

    def first(self, match: Match) -> Deal:
        if match.first_caller is None:
            match.toss, match.first_caller = toss(match.shuffler().deck)
            match.shuffles = len(match.toss)
        return Deal(Standing(match.first_caller), match.next_deck())

    def next(self, match: Match, last: Result) -> Deal:
        return Deal(last.standing, match.next_deck())

    def redeal(self, match: Match) -> Sequence[Card]:
        return match.next_deck()

    def is_over(self, match: Match, last: Result) -> bool:
        return self.winner(match, last) is not None

    def winner(self, match: Match, last: Result) -> int | None:
        """Of a match that is over: a team, or None for nobody."""
        return last.standing.winner(match.rules)
