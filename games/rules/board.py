"""The board: everything about a round that all four players know. It holds no hand."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Self

from .actions import BAYASI, CALLS, LATER_CARDS, REDEAL, Action, later
from .cards import SUIT_NAMES, TEN, Card, Suit, best_card, is_card, of_suit, rank_of, suit_of
from .errors import IllegalAction
from .options import Rules
from .seats import SEATS, left_of, team_of
from .tricks import LAST_TRICK, Bar, Trick, pairs, pickup, seated

TO_WIN = 7
FIRST_PACKET = 5


class Outcome(StrEnum):
    WIN = "win"
    DEFENCE = "defence"
    COURT = "court"
    GOON_COURT = "goon_court"
    BAYASI = "bayasi"
    FAILED_BAYASI = "failed_bayasi"


@dataclass(frozen=True, slots=True)
class Ending:
    winner: int
    outcome: Outcome


@dataclass(frozen=True, slots=True)
class Board:
    rules: Rules
    caller: int
    actions: tuple[Action, ...] = ()
    trump: Suit | None = None
    trump_set_in: int | None = None
    """In Hidden Rung, the number of the trick in which somebody first cut."""
    shown: Card | None = None
    """The later card that named the trump. It stays in the caller's hand."""
    declarer: int | None = None
    tricks: tuple[Trick, ...] = ()
    cards: tuple[Card, ...] = ()
    """The trick in play, from its leader on."""
    taken: tuple[int, int] = (0, 0)
    ending: Ending | None = None

    @property
    def dealer(self) -> int:
        return left_of(self.caller)

    @property
    def calling(self) -> bool:
        return self.trump is None and self.rules.trump != "first_cut"

    @property
    def redealt(self) -> bool:
        return self.actions[:1] == (REDEAL,)

    @property
    def leader(self) -> int:
        return self.tricks[-1].winner if self.tricks else self.caller

    @property
    def turn(self) -> int | None:
        """The seat to act, or None once the round is over."""
        return None if self.ending else (self.leader + len(self.cards)) % 4

    @property
    def last_player(self) -> int | None:
        """The seat that played the latest card."""
        if not (self.cards or self.tricks):
            return None
        return left_of(self.leader + len(self.cards) if self.cards else self.tricks[-1].leader)

    @property
    def plays(self) -> tuple[tuple[int, Card], ...]:
        """(seat, card) for each card of the trick in play."""
        return seated(self.leader, self.cards)

    @property
    def trick_number(self) -> int:
        return len(self.tricks) + 1

    @property
    def pile(self) -> int:
        return len(self.tricks) - sum(self.taken)

    @property
    def run(self) -> Trick | None:
        """The last trick, if it lies on the pile and so can be the first of a pair."""
        return self.tricks[-1] if self.pile else None

    @property
    def began_with_trump(self) -> bool:
        """Whether the trump was known when the trick in play was led."""
        return self.trump is not None and self.trump_set_in != self.trick_number

    @property
    def pickup_bar(self) -> Bar | None:
        """Why the trick in play cannot collect the pile, whoever wins it with whatever card."""
        if self.rules.collect == "single" or self.trick_number == LAST_TRICK:
            return None
        if not self.began_with_trump:
            return Bar.NO_TRUMP
        return Bar.TRICK_NUMBER if self.trick_number in self.rules.no_pickup_at else None

    @property
    def pile_takers(self) -> tuple[int, ...]:
        """The seats that would complete a pair, and so take the pile, by winning the trick in play."""
        if self.ending or self.run is None or self.pickup_bar or self.trick_number == LAST_TRICK:
            return ()
        return tuple(seat for seat in SEATS if pairs(self.rules, self.run.winner, seat))

    def played_by(self, seat: int) -> tuple[Card, ...]:
        finished = (trick.cards[(seat - trick.leader) % 4] for trick in self.tricks)
        return (*finished, *(card for player, card in self.plays if player == seat))

    def cards_held(self, seat: int) -> int:
        if self.calling:
            return 0 if self.rules.trump == "blind" else FIRST_PACKET
        return LAST_TRICK - len(self.tricks) - ((seat - self.leader) % 4 < len(self.cards))

    def legal(self, hand: Sequence[Card]) -> tuple[Action, ...]:
        """What the seat whose turn it is may do, holding `hand`."""
        if self.ending:
            return ()
        if self.calling:
            return self._calls(hand)
        following = of_suit(hand, suit_of(self.cards[0])) if self.cards else ()
        may_declare = self.rules.bayasi and not self.tricks and self.declarer is None
        return (following or tuple(hand)) + ((BAYASI,) if may_declare else ())

    def _calls(self, hand: Sequence[Card]) -> tuple[Action, ...]:
        calls = tuple(CALLS)
        if self.rules.redeal and not self.redealt and all(rank_of(card) <= TEN for card in hand):
            calls += (REDEAL,)
        if self.rules.later_card == "teharvi":
            calls += (later(13),)
        elif self.rules.later_card == "any":
            calls += tuple(LATER_CARDS)
        return calls

    def after(self, action: Action, hand: Sequence[Card], shown: Card | None = None) -> Self:
        """The board once the seat holding `hand` has acted. A later card needs the card `shown`."""
        if action not in self.legal(hand):
            raise IllegalAction(self._why_not(action, hand))
        actions = (*self.actions, action)
        if is_card(action):
            return self._play(action, actions)
        if action in CALLS:
            return replace(self, actions=actions, trump=CALLS[action])
        if action in LATER_CARDS:
            if shown is None:
                raise IllegalAction(f"{action} needs the card that was shown")
            return replace(self, actions=actions, trump=suit_of(shown), shown=shown)
        if action == BAYASI:
            return replace(self, actions=actions, declarer=self.turn)
        return replace(self, actions=actions)

    def _play(self, card: Card, actions: tuple[Action, ...]) -> Self:
        board, number, cards = self, self.trick_number, (*self.cards, card)
        if self.trump is None and suit_of(card) != suit_of(cards[0]):
            board = replace(self, trump=suit_of(card), trump_set_in=number)
        if len(cards) < 4:
            return replace(board, actions=actions, cards=cards)

        best = best_card(cards, board.trump)
        winner = (self.leader + cards.index(best)) % 4
        collects, bar = pickup(self.rules, number, winner, best, run=self.run, began_with_trump=self.began_with_trump)
        collected = self.pile + 1 if collects else 0
        ours, theirs = self.taken
        taken = (ours, theirs + collected) if team_of(winner) else (ours + collected, theirs)
        tricks = (*self.tricks, Trick(number, self.leader, cards, winner, collected, bar))
        return replace(board, actions=actions, cards=(), tricks=tricks, taken=taken, ending=self._ending(taken))

    def _ending(self, taken: tuple[int, int]) -> Ending | None:
        if self.declarer is not None:
            team = team_of(self.declarer)
            if taken[1 - team]:
                return Ending(1 - team, Outcome.FAILED_BAYASI)
            return Ending(team, Outcome.BAYASI) if taken[team] == LAST_TRICK else None
        team = 0 if taken[0] >= taken[1] else 1
        # In Hidden Rung nobody called, so both teams score as callers.
        called = team == team_of(self.caller) or self.rules.trump == "first_cut"
        if taken[team] >= TO_WIN and taken[1 - team]:
            return Ending(team, Outcome.WIN if called else Outcome.DEFENCE)
        if taken[team] == (TO_WIN if self.rules.court == "first_seven" else LAST_TRICK):
            return Ending(team, Outcome.COURT if called else Outcome.GOON_COURT)
        return None

    def _why_not(self, action: Action, hand: Sequence[Card]) -> str:
        if self.ending:
            return "the round has ended"
        if action == REDEAL and not self.rules.redeal:
            return "these rules have no redeal"
        if action == BAYASI and not self.rules.bayasi:
            return "these rules have no bayasi"
        if action in LATER_CARDS and self.rules.later_card == "off":
            return "these rules have no teharvi or other later card"
        if self.calling:
            if action == REDEAL and self.redealt:
                return "there is only one redeal in a round"
            if action == REDEAL:
                return "a redeal needs five cards that are all 10 or lower"
            if action in LATER_CARDS:
                return "these rules allow only the 13th card (teharvi)"
            return "the trump must be called first"
        if action == BAYASI:
            return "bayasi is declared once, in the first trick"
        if not is_card(action):
            return "nobody calls in Hidden Rung" if self.rules.trump == "first_cut" else "the trump is already set"
        if action not in hand:
            return f"seat {self.turn} does not hold {action}"
        return f"a revoke: seat {self.turn} must follow suit with {SUIT_NAMES[suit_of(self.cards[0])]}"
