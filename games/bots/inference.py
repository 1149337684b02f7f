"""What the call and the cards played suggest. People err, so a hint never rules a card out."""

from collections.abc import Iterator
from typing import TypeAlias

from games.rules import Board, Card, Suit, partner_of
from games.rules.cards import JACK, KING, QUEEN, RANKS, beats, rank_of, suit_of

Hints: TypeAlias = tuple[dict[Card, float], ...]
"""For each seat, how many times as likely as usual it is to hold a card."""

CHOSE_THE_TRUMP = 1.6
WOULD_HAVE_WON = 0.4
WEAK_LEAD = 0.5
MIDDLE_CARD = 1.5
WOULD_HAVE_THROWN = 0.4


def tricks_so_far(board: Board) -> Iterator[tuple[int, tuple[Card, ...]]]:
    """The leader and cards of each trick, the one in play included."""
    for trick in board.tricks:
        yield trick.leader, trick.cards
    if board.cards:
        yield board.leader, board.cards


def read_play(board: Board, reader: int, *, signals: bool) -> Hints:
    hints: Hints = ({}, {}, {}, {})
    if (chooser := _who_chose_trump(board)) is not None:
        hints[chooser].update({f"{rank}{board.trump}": CHOSE_THE_TRUMP for rank in RANKS})

    partner = partner_of(reader)
    opened: set[Suit | None] = {board.trump}
    # In Band Rung no card cuts before the opening, and little can be read from those tricks.
    unread = board.trump_set_in or board.trick_number if board.rules.trump == "sealed" else 0
    for leader, cards in list(tricks_so_far(board))[unread:]:
        best, best_place, led = cards[0], 0, suit_of(cards[0])
        first_lead = led not in opened
        opened.add(led)
        if signals and first_lead and leader == partner and rank_of(best) < KING:
            # Signals 1 and 4: partner opens a suit without its Ace or King, and is asking for help.
            hints[partner].update(dict.fromkeys((f"A{led}", f"K{led}"), WEAK_LEAD))
        for place, card in enumerate(cards[1:], 1):
            seat = (leader + place) % 4
            signalling = signals and seat == partner and best_place == place - 2
            if beats(card, best, board.trump):
                best, best_place = card, place
                if signals and first_lead and leader == reader and place == 2 and _is_middle(card, led):
                    # Signal 3: a middle card on our first lead comes from strength.
                    hints[partner].update(dict.fromkeys(_higher(card), MIDDLE_CARD))
            elif signalling:
                # Signal 5: under our winner, partner throws its smallest.
                hints[partner].update(dict.fromkeys(_lower(card), WOULD_HAVE_THROWN))
            elif place >= 2 and best_place != place - 2 and suit_of(card) == suit_of(best):
                # The third and fourth to play take a trick from an opponent if they can.
                hints[seat].update(dict.fromkeys(_higher(best), WOULD_HAVE_WON))
    return hints


def _is_middle(card: Card, led: Suit) -> bool:
    return suit_of(card) == led and rank_of(card) in (JACK, QUEEN)


def _higher(card: Card) -> list[Card]:
    return [rank + suit_of(card) for rank in RANKS[RANKS.index(card[0]) + 1 :]]


def _lower(card: Card) -> list[Card]:
    return [rank + suit_of(card) for rank in RANKS[: RANKS.index(card[0])]]


def _who_chose_trump(board: Board) -> int | None:
    """The seat that picked the trump after looking at its cards."""
    if board.rules.trump == "called":
        return None if board.shown or board.order else board.caller
    if board.rules.trump == "sealed":
        return board.caller if board.trump else None
    if board.trump_set_in is None:
        return None
    leader, cards = list(tricks_so_far(board))[board.trump_set_in - 1]
    return (leader + [suit_of(card) for card in cards].index(board.trump or "")) % 4
