"""Finding puzzles in rounds that Smart plays against itself."""

from collections.abc import Iterator
from contextlib import suppress
from random import Random
from typing import Any

from games import bots
from games.rules import DECK, PRESETS, Card, Round, SeatView, partner_of
from games.rules.cards import beats, rank_of, suit_of
from games.rules.position import write_position

from . import lines
from .solver import Solver, TooHard, state_of

HAND_SIZES, FEWEST_NEEDED = (3, 4, 5), 2
MOST_STATES = 6000
"""A position that takes more to prove is passed over, so that the site can answer any card at once."""


def puzzles(rng: Random) -> Iterator[dict[str, Any]]:
    """Without end, and at most one from a round: a position as `courtpiece bot` reads it, with its "answers"."""
    while True:
        # A lead has the most to think about, so the round's leads are tried first.
        for view in sorted(_endgame(rng), key=lambda view: bool(view.board.cards)):
            if right := _answers_of_a_puzzle(view):
                yield write_position(view) | {"answers": " ".join(right)}
                break


def _endgame(rng: Random) -> Iterator[SeatView]:
    round = Round.start(PRESETS["classic"].rules, rng.randrange(4), rng.sample(DECK, len(DECK)))
    while (seat := round.board.turn) is not None:
        view = round.view(seat)
        if view.board.tricks and len(view.hand) in HAND_SIZES and len(view.legal) > 1:
            yield view
        round = round.after(bots.choose("smart", view, rng))


def _answers_of_a_puzzle(view: SeatView) -> list[Card]:
    """Empty if the position is none."""
    solver = Solver(MOST_STATES)
    with suppress(TooHard):
        if lines.state(view).needed < FEWEST_NEEDED:
            return []
        right = lines.answers(view, solver)
        if 0 < len(right) < len(view.legal) and not _needs_no_thought(view, right) and not won_from_the_top(view):
            for card in right:
                solver.trap(lines.state(lines.after(view, card)))
            return right
    return []


def _needs_no_thought(view: SeatView, right: list[Card]) -> bool:
    """Anybody throws their lowest card when they cannot win the trick, and wins cheaply when last to play."""
    board = view.board
    if board.winning is None:
        return False
    winners = [card for card in view.legal if beats(card, board.winning[1], view.trump)]
    is_last, partner_has_it = len(board.cards) == 3, board.winning[0] == partner_of(view.seat or 0)
    if winners and not is_last:
        return False
    usual = winners if winners and not partner_has_it else view.legal
    return min(usual, key=lambda card: (suit_of(card) == view.trump, rank_of(card))) in right


def won_from_the_top(view: SeatView) -> bool:
    """Whether it is enough always to play the highest card allowed, with or without trumps first."""
    assert view.seat is not None
    by_rank = sorted(view.hand, key=lambda card: (rank_of(card), suit_of(card) == view.trump), reverse=True)
    trumps_first = sorted(by_rank, key=lambda card: suit_of(card) != view.trump)
    states = (state_of(view.board, view.seat, hand, in_order=True) for hand in (by_rank, trumps_first))
    return any(map(Solver(MOST_STATES).forces, states))
