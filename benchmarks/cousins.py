"""The computers under calls without a trump, and playing on: python -m benchmarks.cousins [--fit]"""

import argparse
import time
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from random import Random

import numpy as np

from games.bots import Budget, load_master
from games.bots.arena import Pair, estimate, lead_in_points, play_deals, play_round, rounds_won
from games.bots.calling import best_suit
from games.bots.players import PLAYERS, Player, master_player
from games.bots.smart import Habits, smart
from games.rules import DECK, PRESETS, Action, Round, SeatView, Standing, settle
from games.rules.actions import NO_TRUMP_CALLS, PLAY_ON, STOP
from games.rules.cards import of_suit, rank_of

HOKM, TROEFCALL = replace(PRESETS["hokm"].rules, no_trump_calls=True), PRESETS["troefcall"].rules
MASTER_MS = 20
TOP_RANKS = (14, 13, 12, 11)


def master(view: SeatView, rng: Random) -> Action:
    until = time.perf_counter() + MASTER_MS / 1000
    return master_player(view, rng, Budget(expired=lambda: time.perf_counter() > until))


def calling(call: Action, player: Player) -> Player:
    return lambda view, rng: call if view.board.calling else player(view, rng)


def share(pairs: list[Pair]) -> str:
    won = rounds_won(pairs)
    return f"{won.mean:.1f}% ± {won.margin:.1f}"


def first_sevens(count: int, rng: Random) -> Iterator[Round]:
    """Troefcall rounds among Smarts, at the moment of the choice."""
    while count:
        round = Round.start(TROEFCALL, 0, rng.sample(DECK, len(DECK)))
        while (seat := round.board.turn) is not None and not (round.board.choosing or min(round.board.taken)):
            round = round.after(smart(round.view(seat), rng))
        if round.board.choosing:
            count -= 1
            yield round


def gain_over_stopping(round: Round, player: Player, rng: Random) -> int:
    """In points. The player has both seats of its team, against Smart."""
    team, stopped = round.board.leader % 2, settle(Standing(0), round.after(STOP).board).points
    while (seat := round.board.turn) is not None:
        round = round.after((player if seat % 2 == team else smart)(round.view(seat), rng))
    result = settle(Standing(0), round.board)
    assert PLAY_ON in round.actions or result.points == stopped
    return (result.points if result.winner == team else -result.points) - stopped


def fit(deals: int, rng: Random) -> None:
    """What five cards are worth to Smart, by least squares, for games/bots/calling.py."""
    cards, lengths, won = [], [], []
    for _deal in range(deals):
        deck = rng.sample(DECK, len(DECK))
        five, suit = deck[:5], best_suit(deck[:5])
        cards.append([1, *(sum(rank_of(card) == rank for card in five) for rank in TOP_RANKS)])
        lengths.append([len(of_suit(five, suit))])
        players = (calling(call, smart) for call in ("call:saras", f"call:{suit}"))
        won.append([100 * (play_round(HOKM, 0, [deck], (each, smart), rng).winner == 0) for each in players])
    without = np.linalg.lstsq(np.array(cards), np.array(won)[:, 0])[0].round()
    with_one = np.linalg.lstsq(np.hstack([cards, lengths]), np.array(won)[:, 1])[0].round()
    print("WITHOUT_A_TRUMP", without[1:], "IN_A_SUIT", with_one[1:-1])
    print("WITH_A_TRUMP", with_one[0] - without[0], "PER_TRUMP", with_one[-1])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=1000, help="for Smart; each is played twice")
    parser.add_argument("--master-deals", type=int, default=300)
    parser.add_argument("--sevens", type=int, default=200, help="positions in which to choose whether to play on")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--fit", action="store_true")
    options = parser.parse_args()
    rng = Random(options.seed)
    if options.fit:
        fit(options.deals, rng)
        return
    load_master()
    for name in (*NO_TRUMP_CALLS, "troefcall"):
        rules, made = (TROEFCALL, lambda player: player) if name == "troefcall" else (HOKM, partial(calling, name))
        by_smart = list(play_deals(rules, made(smart), made(PLAYERS["random"]), options.deals, rng))
        by_master = list(play_deals(rules, made(master), made(smart), options.master_deals, rng))
        print(f"{name}: Smart against random {share(by_smart)}; Master against Smart {share(by_master)}", flush=True)
    pairs = list(play_deals(HOKM, smart, partial(smart, habits=Habits(no_trump=False)), 2 * options.deals, rng))
    lead = lead_in_points(pairs)
    print(
        f"Smart with the three calls against Smart without: {share(pairs)}, {lead.mean:+.2f} ± {lead.margin:.2f} points"
    )
    sevens = list(first_sevens(options.sevens, rng))
    for name, player in (("easy", PLAYERS["easy"]), ("smart", smart), ("master", master)):
        gains = [gain_over_stopping(round, player, rng) for round in sevens]
        gain, went_on = estimate(gains), 100 * sum(map(bool, gains)) / len(gains)
        print(f"{name} plays on {went_on:.0f}% of the time; points a choice {gain.mean:+.2f} ± {gain.margin:.2f}")


if __name__ == "__main__":
    main()
