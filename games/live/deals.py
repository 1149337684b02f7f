"""Where a match's cards come from, and when it is over."""

from collections.abc import Sequence
from dataclasses import dataclass

from games.models import Match
from games.rules import Action, Card, Result, Shuffler, Standing
from games.rules.shuffle import toss


@dataclass(frozen=True)
class Deal:
    standing: Standing
    """The caller, and the score so far."""
    deck: Sequence[Card]
    actions: Sequence[Action] = ()
    """Already made, for a round that starts from a stored position."""


class DealSource:
    """As it stands here: the match's own shuffle, played to its target or for its set number of deals."""

    shuffled = True
    """The decks follow from the match's secret and the players' salts, so the deal waits for those."""
    one_round = False
    """There is no score to keep, and the match is left out of its players' wins and losses."""
    shared = False
    """Other tables of a tournament have the same decks, so the secret is published only when they have finished."""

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
        return last.standing.is_over(match.rules) or self.winner(match, last) is not None

    def winner(self, match: Match, last: Result) -> int | None:
        """Of a match that is over: a team, or None for nobody."""
        return last.standing.winner(match.rules)

    def commitment(self, match: Match) -> str:
        """What the decks can be checked against; empty if they cannot."""
        return match.commitment if self.shuffled else ""

    def published_shuffle(self, match: Match) -> Shuffler | None:
        """For the record of a match that has ended."""
        return match.shuffler() if self.shuffled else None


class OneRound(DealSource):
    """A single round with set cards, which a subclass gives in `first`."""

    shuffled, one_round = False, True

    def is_over(self, match: Match, last: Result) -> bool:
        return True

    def winner(self, match: Match, last: Result) -> int | None:
        return last.winner
