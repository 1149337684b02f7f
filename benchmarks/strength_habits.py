"""What each of Smart's habits is worth, against a Smart that lacks only that habit.

python benchmarks/strength_habits.py signals --preset classic --deals 4000 --seed 1
python benchmarks/strength_habits.py bayasi --preset karachi --deals 100 --seed 1
"""

import argparse
import sys
from collections.abc import Sequence
from dataclasses import fields, replace
from functools import partial
from random import Random

from games.bots.arena import Estimate, estimate, lead_in_points, play_deals, play_round, rounds_won
from games.bots.console import positive
from games.bots.players import Player
from games.bots.smart import ALL_HABITS, TEHARVI, Habits, smart
from games.rules import DECK, PRESETS, Action, Round, Rules, team_of
from games.rules.actions import BAYASI, REDEAL
from games.rules.round import Deck

# These arise in few deals, so they are measured on those deals alone.
RARE = {"redeal": REDEAL, "later_card": TEHARVI, "bayasi": BAYASI}


def shown(figure: Estimate, sign: str = "") -> str:
    return f"{figure.mean:{sign}.2f} +/- {figure.margin:.2f}"


def measure_everywhere(rules: Rules, without: Player, deals: int, rng: Random) -> None:
    pairs = list(play_deals(rules, smart, without, deals, rng))
    print(f"rounds won: {shown(rounds_won(pairs))}%; points a round: {shown(lead_in_points(pairs), '+')}")


def deck_for_a_sweep(rng: Random) -> Deck:
    """A caller with only hearts, Aces, Kings and Queens. Fair deals almost never merit a bayasi."""
    hand = rng.sample([card for card in DECK if card[1] == "H" or card[0] in "AKQ"], 13)
    rest = rng.sample([card for card in DECK if card not in hand], 39)
    return [*hand[:5], *rest[:15], *hand[5:9], *rest[15:27], *hand[9:], *rest[27:]]


def team_that_uses(action: Action, rules: Rules, decks: Sequence[Deck], rng: Random) -> int | None:
    round = Round.start(rules, 0, decks[0])
    while (seat := round.board.turn) is not None and not round.board.tricks:
        if action != BAYASI and not round.board.calling:
            break
        if (chosen := smart(round.view(seat), rng)) == action:
            return team_of(seat)
        round = round.after(chosen, decks[1])
    return None


def measure_where_used(action: Action, rules: Rules, without: Player, deals: int, rng: Random) -> None:
    won: list[float] = []
    points: list[float] = []
    tried = wins = 0
    while len(won) < deals:
        tried += 1
        decks, seed = [rng.sample(DECK, len(DECK)) for _ in range(2)], rng.getrandbits(64)
        if action == BAYASI:
            decks[0] = list(deck_for_a_sweep(rng))
        if (team := team_that_uses(action, rules, decks, Random(seed))) is None:
            continue
        used, unused = (
            play_round(rules, 0, decks, (smart, player) if team else (player, smart), Random(seed))
            for player in (smart, without)
        )
        gain, base = (r.points if r.winner == team else -r.points for r in (used, unused))
        wins += gain > 0
        won.append(100 * ((gain > 0) - (base > 0)))
        points.append(gain - base)
    print(f"used in {deals} of {tried} deals, and won {wins} of them")
    print(f"change in rounds won: {shown(estimate(won), '+')}%; in points: {shown(estimate(points), '+')}")


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure one of Smart's habits, with 95% intervals.")
    parser.add_argument("habit", choices=[field.name for field in fields(Habits)])
    parser.add_argument("--preset", choices=PRESETS, default="karachi")
    parser.add_argument("--deals", type=positive, default=1000)
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()

    rules, rng = PRESETS[args.preset].rules, Random(args.seed)
    without = partial(smart, habits=replace(ALL_HABITS, **{args.habit: False}))
    if args.habit not in RARE:
        measure_everywhere(rules, without, args.deals, rng)
    elif getattr(rules, args.habit) in (False, "off"):
        sys.exit(f"{args.preset} has no {args.habit}")
    else:
        measure_where_used(RARE[args.habit], rules, without, args.deals, rng)


if __name__ == "__main__":
    main()
