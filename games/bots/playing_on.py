"""Whether to play on from 7 to 0: the chance of the other six tricks, against what is staked on them."""

from collections.abc import Callable
from dataclasses import replace
from random import Random

from games.rules import SEATS, Action, Card, Outcome, Round, SeatView, team_of
from games.rules.actions import PLAY_ON
from games.rules.board import outcome_of
from games.rules.claims import claim

from .counting import Count
from .stakes import value_of

SAMPLES = 24
DOUBT = 0.12
"""Taken off the chance, since a few imagined deals flatter some hands, and a failure also loses the call."""
TRIES_A_DEAL = 20

Player = Callable[[SeatView, Random], Action]


def should_play_on(view: SeatView, rng: Random, player: Player) -> bool:
    """`player` plays every seat of the imagined deals."""
    board, team = view.board, team_of(view.board.leader)
    court = value_of(view, team, outcome_of(board.rules, board.caller, team, swept=True))
    gain = value_of(view, team, Outcome.SWEEP) - court
    loss = court + value_of(view, 1 - team, Outcome.FAILED_SWEEP) if board.rules.play_on == "risk" else 0
    going_on = replace(view, board=board.after_seeing(PLAY_ON))
    if gain <= 0 or loss <= 0 or claim(going_on):
        return gain > 0 or (gain == 0 and loss <= 0)
    # In a last deal, stopping may lose the match for certain.
    if court < 0 <= court + gain:
        return True
    # With cards face down, the hands cannot be imagined from the count alone.
    if board.rules.trump == "sealed":
        return False
    needed, failed, count = loss / (gain + loss) + DOUBT, 0, Count(going_on)
    for _ in range(SAMPLES):
        failed += not _sweeps(going_on, count, rng, player)
        if failed > (1 - needed) * SAMPLES:
            return False
    return True


def _sweeps(view: SeatView, count: Count, rng: Random, player: Player) -> bool:
    hands = next(filter(None, (_imagined(count, rng) for _ in range(TRIES_A_DEAL))), None)
    if hands is None:
        return False
    round = Round(view.board, tuple(tuple(hands.get(seat, view.hand)) for seat in SEATS))
    while (seat := round.board.turn) is not None:
        round = round.after(player(round.view(seat), rng))
    return round.board.taken[1 - team_of(count.seat)] == 0


def _imagined(count: Count, rng: Random) -> dict[int, list[Card]] | None:
    """The other three hands, or None if the last cards found no room. Those that few seats can hold go first."""
    hands: dict[int, list[Card]] = {seat: [] for seat in count.odds}
    cards = [card for suit in count.out.values() for card in suit]
    rng.shuffle(cards)
    for card in sorted(cards, key=lambda card: sum(odds[card] > 0 for odds in count.odds.values())):
        weights = [count.odds[seat][card] * (count.board.cards_held(seat) - len(hand)) for seat, hand in hands.items()]
        if not any(weights):
            return None
        rng.choices(list(hands.values()), weights)[0].append(card)
    return hands
