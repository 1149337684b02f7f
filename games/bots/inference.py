"""What the call and the cards played suggest. People err, so a hint never rules a card out."""

from typing import TypeAlias

from games.rules import Board, Card, partner_of
from games.rules.cards import KING, RANKS, beats, rank_of, suit_of

Hints: TypeAlias = tuple[dict[Card, float], ...]
"""For each seat, how much more or less likely than usual it is to hold a card."""

CALLED_IT = 1.6
WOULD_HAVE_WON = 0.4
WEAK_LEAD = 0.4


def read_play(board: Board, reader: int, *, signals: bool) -> Hints:
    hints: Hints = ({}, {}, {}, {})
    if (chooser := _who_chose_trump(board)) is not None:
        hints[chooser].update({f"{rank}{board.trump}": CALLED_IT for rank in RANKS})

    led = set()
    for leader, cards in (*((t.leader, t.cards) for t in board.tricks), (board.leader, board.cards)):
        if not cards:
            continue
        best, best_place, suit = cards[0], 0, suit_of(cards[0])
        # Signal 1: a first lead in a suit usually shows neither its Ace nor its King.
        first_lead = suit not in led and suit != board.trump
        if signals and first_lead and leader == partner_of(reader) and rank_of(best) < KING:
            hints[leader].update({f"A{suit}": WEAK_LEAD, f"K{suit}": WEAK_LEAD})
        led.add(suit)
        for place, card in enumerate(cards[1:], 1):
            if beats(card, best, board.trump):
                best, best_place = card, place
            elif place >= 2 and best_place != place - 2 and suit_of(card) == suit_of(best):
                # Third and fourth hands take a trick from an opponent if they can.
                higher = RANKS[rank_of(best) - 1 :]
                hints[(leader + place) % 4].update({rank + best[1]: WOULD_HAVE_WON for rank in higher})
    return hints


def _who_chose_trump(board: Board) -> int | None:
    """The seat that picked the trump after looking at its cards."""
    if board.rules.trump == "called":
        return None if board.shown else board.caller
    if board.trump_set_in is None:
        return None
    plays = (
        board.plays
        if board.trump_set_in == board.trick_number
        else board.tricks[board.trump_set_in - 1].plays
    )
    return next(seat for seat, card in plays if suit_of(card) == board.trump)
