"""The board: everything about a round that all four players know. It holds no hand and no hidden card."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Self

from .actions import (
    BAYASI,
    CALLS,
    LATER_CARDS,
    NO_TRUMP_CALLS,
    OPEN,
    PLAY_ON,
    REDEAL,
    SEAL,
    SEALS,
    STOP,
    Action,
    is_play,
    later,
    seal,
)
from .cards import FACE_DOWN, TEN, Card, Suit, best_card, is_card, of_suit, rank_of, suit_of
from .errors import IllegalAction
from .options import Rules
from .refusals import why_not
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
    SWEEP = "sweep"
    FAILED_SWEEP = "failed_sweep"


COURTS = (Outcome.COURT, Outcome.GOON_COURT, Outcome.BAYASI, Outcome.SWEEP)


def outcome_of(rules: Rules, caller: int, winner: int, *, swept: bool) -> Outcome:
    """Of a round with no bayasi. In Hidden Rung nobody called, so both teams score as callers."""
    if winner == team_of(caller) or rules.trump == "first_cut":
        return Outcome.COURT if swept else Outcome.WIN
    return Outcome.GOON_COURT if swept else Outcome.DEFENCE


@dataclass(frozen=True, slots=True)
class Ending:
    winner: int
    outcome: Outcome


@dataclass(frozen=True, slots=True)
class Board:
    rules: Rules
    caller: int
    actions: tuple[Action, ...] = ()
    """In Band Rung, with "seal" for the sealing and "??" for each card played face down."""
    trump: Suit | None = None
    trump_set_in: int | None = None
    """The number of the trick in which somebody first cut in Hidden Rung, or opened in Band Rung."""
    shown: Card | None = None
    """The later card that named the trump, or the sealed card once it is opened. The caller holds it."""
    declarer: int | None = None
    tricks: tuple[Trick, ...] = ()
    cards: tuple[Card, ...] = ()
    """The trick in play, from its leader on."""
    taken: tuple[int, int] = (0, 0)
    ending: Ending | None = None
    sealed: bool = False
    """The caller's card lies face down."""
    opened_at: int | None = None
    """How many cards of its trick had been played before the opening."""
    order: str | None = None
    """After a call without a trump, which of `ORDERS` it was."""
    choosing: bool = False
    """A team has the first seven, and the seat on lead must stop or play on."""
    played_on: bool = False

    @property
    def dealer(self) -> int:
        return left_of(self.caller)

    @property
    def calling(self) -> bool:
        return self.trump is None and self.rules.trump != "first_cut" and not self.sealed and self.order is None

    @property
    def just_opened(self) -> bool:
        """The seat to play has opened, and so must play a trump if it can."""
        return self.actions[-1:] == (OPEN,)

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
    def contenders(self) -> tuple[Card, ...]:
        """The trick in play, with FACE_DOWN for each card that was thrown before the opening and so cannot cut."""
        early = 4 if self.sealed else self.opened_at if self.trump_set_in == self.trick_number else 0
        if not early:
            return self.cards
        return tuple(
            card if place >= early or suit_of(card) == suit_of(self.cards[0]) else FACE_DOWN
            for place, card in enumerate(self.cards)
        )

    @property
    def winning(self) -> tuple[int, Card] | None:
        """The seat and the card that hold the trick in play."""
        if not self.cards:
            return None
        return self.plays[self.cards.index(best_card(self.contenders, self.trump, self.order))]

    @property
    def voids(self) -> frozenset[tuple[int, Suit]]:
        """(seat, suit) wherever a seat has shown that it lacks a suit. A card that was sealed does not count."""
        return frozenset(self._voids())

    def _voids(self) -> Iterator[tuple[int, Suit]]:
        for number, plays in enumerate((*(trick.plays for trick in self.tricks), self.plays), 1):
            yield from ((seat, suit_of(plays[0][1])) for seat, card in plays if suit_of(card) != suit_of(plays[0][1]))
            if self.opened_at and self.trump and number == self.trump_set_in:
                opener = (plays[0][0] + self.opened_at) % 4
                yield opener, suit_of(plays[0][1])
                if len(plays) > self.opened_at and suit_of(plays[self.opened_at][1]) != self.trump:
                    yield opener, self.trump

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
        """Whether the trump, or that there is none, was known when the trick in play was led."""
        return self.order is not None or (self.trump is not None and self.trump_set_in != self.trick_number)

    @property
    def pickup_bar(self) -> Bar | None:
        """Why the trick in play cannot collect the pile, whoever wins it with whatever card."""
        if self.rules.collect == "single" or self.trick_number == LAST_TRICK:
            return None
        if self.sealed or (self.run and self.run.won_sealed):
            return Bar.SEALED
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
        has_played = (seat - self.leader) % 4 < len(self.cards)
        return LAST_TRICK - len(self.tricks) - has_played - (self.sealed and seat == self.caller)

    def legal(self, hand: Sequence[Card], sealed: Card | None = None) -> tuple[Action, ...]:
        """What the seat whose turn it is may do, holding `hand`. For the caller, that depends on the card `sealed`."""
        if self.ending:
            return ()
        if self.calling:
            return self._calls(hand)
        if self.choosing:
            return STOP, PLAY_ON
        if self.just_opened:
            return of_suit(hand, self.trump) or tuple(hand)
        following = of_suit(hand, suit_of(self.cards[0])) if self.cards else ()
        if self.sealed:
            return following or self._while_sealed(hand, sealed)
        may_declare = self.rules.bayasi and not self.tricks and self.declarer is None
        return (following or tuple(hand)) + ((BAYASI,) if may_declare else ())

    def _while_sealed(self, hand: Sequence[Card], sealed: Card | None) -> tuple[Action, ...]:
        """For a seat that leads, or cannot follow."""
        if self.turn != self.caller:
            return (*hand, OPEN) if self.cards else tuple(hand)
        kept_back = of_suit(hand, suit_of(sealed)) if self.cards and sealed else ()
        return (*(card for card in hand if card not in kept_back), OPEN)

    def goes_face_down(self, card: Card) -> bool:
        """Whether the seat to play would play this card face down."""
        throws = bool(self.cards) and suit_of(card) != suit_of(self.cards[0])
        return self.sealed and self.turn == self.caller and throws

    def _calls(self, hand: Sequence[Card]) -> tuple[Action, ...]:
        calls = tuple(map(seal, hand) if self.rules.trump == "sealed" else CALLS)
        if self.rules.no_trump_calls:
            calls += tuple(NO_TRUMP_CALLS)
        if self.rules.redeal and not self.redealt and all(rank_of(card) <= TEN for card in hand):
            calls += (REDEAL,)
        if self.rules.later_card == "teharvi":
            calls += (later(13),)
        elif self.rules.later_card == "any":
            calls += tuple(LATER_CARDS)
        return calls

    def after(self, action: Action, hand: Sequence[Card], shown: Card | None = None) -> Self:
        """The board once the seat holding `hand` has acted. `shown` is the later card, or the sealed one."""
        if action not in self.legal(hand, shown):
            raise IllegalAction(why_not(self, action, hand, shown))
        face_down = is_card(action) and self.goes_face_down(action)
        return self.after_seeing(SEAL if action in SEALS else FACE_DOWN if face_down else action, shown)

    def after_seeing(self, action: Action, shown: Card | None = None) -> Self:
        """The board after an action as all four saw it, which is taken to be legal."""
        actions = (*self.actions, action)
        if is_play(action) or action == STOP:
            board = self._stop(actions) if action == STOP else self._play(action, actions)
            return board._unsealed(shown) if board.ending and board.sealed and shown else board
        if action == SEAL:
            return replace(self, actions=actions, sealed=True)
        if action == OPEN:
            if shown is None:
                raise IllegalAction("an opening needs the card that was sealed")
            board = self._unsealed(shown)
            return replace(board, actions=actions, trump_set_in=self.trick_number, opened_at=len(self.cards))
        if action in CALLS:
            return replace(self, actions=actions, trump=CALLS[action])
        if action in NO_TRUMP_CALLS:
            return replace(self, actions=actions, order=NO_TRUMP_CALLS[action])
        if action == PLAY_ON:
            return replace(self, actions=actions, choosing=False, played_on=True)
        if action in LATER_CARDS:
            if shown is None:
                raise IllegalAction(f"{action} needs the card that was shown")
            return replace(self, actions=actions, trump=suit_of(shown), shown=shown)
        if action == BAYASI:
            return replace(self, actions=actions, declarer=self.turn)
        return replace(self, actions=actions)

    def _stop(self, actions: tuple[Action, ...]) -> Self:
        return replace(self, actions=actions, choosing=False, ending=self._court(team_of(self.leader)))

    def _court(self, team: int) -> Ending:
        return Ending(team, outcome_of(self.rules, self.caller, team, swept=True))

    def _unsealed(self, card: Card) -> Self:
        return replace(self, sealed=False, trump=suit_of(card), shown=card)

    def _play(self, card: Card, actions: tuple[Action, ...]) -> Self:
        board, number, cards = self, self.trick_number, (*self.cards, card)
        if self.trump is None and not (self.sealed or self.order) and suit_of(card) != suit_of(cards[0]):
            board = replace(self, trump=suit_of(card), trump_set_in=number)
        if len(cards) < 4:
            return replace(board, actions=actions, cards=cards)

        best = best_card((*self.contenders, card), board.trump, self.order)
        winner = (self.leader + cards.index(best)) % 4
        won_sealed = self.sealed or (self.trump_set_in == number and cards.index(best) < (self.opened_at or 0))
        collects, bar = pickup(self.rules, number, winner, best, run=self.run, began_with_trump=self.began_with_trump)
        collected = self.pile + 1 if collects else 0
        ours, theirs = self.taken
        taken = (ours, theirs + collected) if team_of(winner) else (ours + collected, theirs)
        tricks = (*self.tricks, Trick(number, self.leader, cards, winner, collected, bar, won_sealed))
        choosing = self.rules.play_on != "off" and self.declarer is None and max(taken) == number == TO_WIN
        ending = None if choosing else self._ending(taken)
        return replace(board, actions=actions, cards=(), tricks=tricks, taken=taken, ending=ending, choosing=choosing)

    def _ending(self, taken: tuple[int, int]) -> Ending | None:
        if self.declarer is not None:
            team = team_of(self.declarer)
            if taken[1 - team]:
                return Ending(1 - team, Outcome.FAILED_BAYASI)
            return Ending(team, Outcome.BAYASI) if taken[team] == LAST_TRICK else None
        team = 0 if taken[0] >= taken[1] else 1
        if self.played_on and taken[1 - team]:
            return Ending(1 - team, Outcome.FAILED_SWEEP) if self.rules.play_on == "risk" else self._court(team)
        if self.played_on:
            return Ending(team, Outcome.SWEEP) if taken[team] == LAST_TRICK else None
        if taken[team] >= TO_WIN and taken[1 - team]:
            return Ending(team, outcome_of(self.rules, self.caller, team, swept=False))
        if taken[team] == (TO_WIN if self.rules.court == "first_seven" else LAST_TRICK):
            return self._court(team)
        return None
