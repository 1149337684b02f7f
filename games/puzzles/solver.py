"""Whether a seat can force its team's seventh trick in Classic Rung, whatever it cannot see and whatever is played.

The other three are one adversary, who need not fix their hands beforehand: they may play any unseen card that leaves
some layout possible. That is the same as facing every layout, and makes it a game with nothing hidden.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from games.rules import DECK, SUITS, Board, Card, team_of
from games.rules.board import TO_WIN
from games.rules.cards import of_suit, suit_of
from games.rules.tricks import LAST_TRICK

MINE, UNSEEN, BEST = "m", "u", "b"
TRUMP, NO_SUIT = 0, -1
_GROUPS = [group for size in range(1, 5) for group in combinations(range(4), size)]


class State(NamedTuple):
    """Only the order of the live cards matters, so many positions share one of these. Seat 0 is the solver's."""

    suits: tuple[str, ...]
    """Trumps first. A letter for each card that is still held, or is the best in this trick, from high to low."""
    voids: int
    """A bit for each of the other seats and each suit."""
    needed: int
    left: int
    """Tricks, counting the one in play."""
    turn: int
    played: int = 0
    led: int = NO_SUIT
    winner: int = 0


class TooHard(Exception):
    pass


def state_of(board: Board, seat: int, hand: Sequence[Card], *, in_order: bool = False) -> State:
    """With `in_order`, the seat will always play the first of `hand` that it may."""
    order = sorted(SUITS, key=lambda suit: suit != board.trump)
    letters = {card: UNSEEN for card in DECK if card not in board.actions}
    letters |= {card: str(place) if in_order else MINE for place, card in enumerate(hand)}
    winner, best = board.winning or (seat, "")
    letters[best] = BEST
    suits = tuple("".join(letters.get(card, "") for card in reversed(of_suit(DECK, suit))) for suit in order)
    voids = sum(_bit((other - seat) % 4, order.index(suit)) for other, suit in board.voids if other != seat)
    return State(
        suits,
        voids,
        needed=TO_WIN - board.taken[team_of(seat)],
        left=LAST_TRICK - len(board.tricks),
        turn=(board.leader + len(board.cards) - seat) % 4,
        played=len(board.cards),
        led=order.index(suit_of(board.cards[0])) if board.cards else NO_SUIT,
        winner=(winner - seat) % 4,
    )


class Solver:
    """It remembers what it has worked out. Past `most_states` it raises `TooHard`."""

    def __init__(self, most_states: int | None = None) -> None:
        self._most_states = most_states
        self._forced: dict[State, bool] = {}
        self._traps: dict[State, float] = {}

    def forces(self, state: State) -> bool:
        if state.needed > state.left:
            return False
        if trumps_are_enough(state):
            return True
        if (known := self._forced.get(state)) is None:
            if self._most_states and len(self._forced) > self._most_states:
                raise TooHard
            known = self._forced[state] = (all if state.turn else any)(map(self.forces, _moves(state)))
        return known

    def trap(self, state: State) -> float:
        """For a state that is won: the largest share of the seat's next choices that the others can make wrong."""
        if trumps_are_enough(state):
            return 0.0
        if (known := self._traps.get(state)) is None:
            if state.turn:
                known = max(map(self.trap, _moves(state)))
            else:
                wins = [*map(self.forces, _moves(state))]
                known = wins.count(False) / len(wins)
            self._traps[state] = known
        return known


def ends_of_trick(state: State) -> Iterator[State]:
    """Every way in which the others can finish the trick, once the seat has played to it."""
    if state.played == 0:
        yield state
    else:
        yield from (end for after in _moves(state) for end in ends_of_trick(after))


def trumps_are_enough(state: State) -> bool:
    return state.needed <= _sure_trumps(state.suits[TRUMP])


def is_possible(state: State) -> bool:
    """Whether the unseen cards fit the three hands, given who has shown out."""
    held = tuple(state.left - (0 < (state.turn - seat) % 4 <= state.played) for seat in (1, 2, 3))
    return _fits(tuple([suit.count(UNSEEN) for suit in state.suits]), held, state.voids)


@lru_cache(1 << 15)
def _fits(unseen: tuple[int, ...], held: tuple[int, ...], voids: int) -> bool:
    """Every group of suits must find room in the hands that can hold any of them."""
    return all(
        sum(unseen[suit] for suit in group)
        <= sum(room for seat, room in enumerate(held, 1) if any(not voids & _bit(seat, suit) for suit in group))
        for group in _GROUPS
    )


def _bit(seat: int, suit: int) -> int:
    return 1 << (4 * seat + suit)


@lru_cache(1 << 12)
def _sure_trumps(trumps: str) -> int:
    """The tricks that the seat's trumps take at worst: each higher trump can beat only one of them."""
    lead = sure = 0
    for letter in trumps:
        lead += -1 if letter in (UNSEEN, BEST) else 1
        sure = max(sure, lead)
    return sure


def _moves(state: State) -> Iterator[State]:
    if state.turn == 0:
        yield from (_after(state, suit, place) for suit, place in _own_cards(state))
        return
    for suit, letters in enumerate(state.suits):
        if not state.voids & _bit(state.turn, suit):
            yield from filter(is_possible, (_after(state, suit, place) for place in _ends_of_runs(letters)))


def _own_cards(state: State) -> list[tuple[int, int]]:
    held = [
        (suit, place)
        for suit, letters in enumerate(state.suits)
        for place, letter in enumerate(letters)
        if letter not in (UNSEEN, BEST)
    ]
    legal = [card for card in held if card[0] == state.led] or held
    first = min(legal, key=lambda card: state.suits[card[0]][card[1]])
    return legal if state.suits[first[0]][first[1]] == MINE else [first]


@lru_cache(1 << 12)
def _ends_of_runs(letters: str) -> tuple[int, ...]:
    """Of unseen cards that touch, the top one wins and the bottom one loses as well as any."""
    padded = f" {letters} "
    return tuple(at for at, letter in enumerate(letters) if letter == UNSEEN and padded[at : at + 3] != 3 * UNSEEN)


def _after(state: State, suit: int, place: int) -> State:
    suits, voids, needed, left, turn, played, led, winner = state
    letters, cards = suits[suit], list(suits)
    if led == NO_SUIT:
        led, wins = suit, True
    else:
        wins = place < letters.index(BEST) if BEST in letters else suit == TRUMP
        if turn and suit != led:
            voids |= _bit(turn, led)
    if wins:
        cards, winner = [each.replace(BEST, "") for each in suits], turn
    cards[suit] = cards[suit][:place] + (BEST if wins else "") + cards[suit][place + 1 :]
    if played < 3:
        return State(tuple(cards), voids, needed, left, (turn + 1) % 4, played + 1, led, winner)
    return State(tuple([each.replace(BEST, "") for each in cards]), voids, needed - (winner % 2 == 0), left - 1, winner)
