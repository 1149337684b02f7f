"""How many cards a match takes, for `CARDS` in games/room_base/lengths.py: python -m benchmarks.lengths"""

from random import Random

from games import bots
from games.rules import DECK, PRESETS, Round, Standing, settle

MATCHES = 40


def main() -> None:
    rng = Random(1)
    for preset in PRESETS.values():
        targets = sorted({1, *preset.targets})
        cards = dict.fromkeys(targets, 0)
        for _match in range(MATCHES):
            standing = Standing(0)
            while (highest := max(standing.score)) < targets[-1]:
                round = Round.start(preset.rules, standing.caller, rng.sample(DECK, len(DECK)))
                while (seat := round.board.turn) is not None:
                    round = round.after(bots.choose("smart", round.view(seat), rng), rng.sample(DECK, len(DECK)))
                for target in targets:
                    cards[target] += 4 * len(round.board.tricks) * (highest < target)
                standing = settle(standing, round.board).standing
        print(f'"{preset.id}":', {target: round_off(total / MATCHES) for target, total in cards.items()}, end=",\n")


def round_off(cards: float) -> int:
    return 5 * round(cards / 5)


if __name__ == "__main__":
    main()
