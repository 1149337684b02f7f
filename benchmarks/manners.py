"""How often a computer player does what would make a partner wince: python -m benchmarks.manners --help

The positions come from fresh Classic rounds among four Smarts. The level is asked wherever it has such a chance.
"""

import argparse
from collections import Counter
from collections.abc import Iterator
from random import Random

from games.bots import LEVELS, Budget, choose
from games.bots.counting import Count
from games.rules import DECK, SUITS, Card, Round, Rules, SeatView, partner_of, team_of
from games.rules.cards import beats, of_suit, rank_of, suit_of

Chance = tuple[str, set[Card]]
"""A habit, and the cards that would show it."""


def last_to_play(view: SeatView, seat: int) -> Iterator[Chance]:
    board, legal = view.board, set(view.legal)
    assert board.winning
    holder, best = board.winning
    winners = {card for card in legal if beats(card, best, board.trump)}
    if holder == partner_of(seat):
        if suit_of(board.cards[0]) != board.trump:
            yield "puts a trump on its partner's trick", set(of_suit(legal, board.trump))
    elif winners:
        yield "wins with a higher card than needed", winners - {min(winners, key=rank_of)}
        if board.taken[team_of(seat)] == 6:
            yield "ducks the seventh trick", legal - winners


def leading(view: SeatView, seat: int) -> Iterator[Chance]:
    """With no winner to cash, in a side suit that partner has led and that no opponent is known to lack."""
    board, count = view.board, Count(view)
    led = [suit_of(trick.cards[0]) for trick in board.tricks if trick.leader == partner_of(seat)]
    suit = next((suit for suit in reversed(led) if suit != board.trump), None)
    cut = any((opponent, suit) in board.voids for opponent in count.opponents)
    if not cut and not any(cards and count.is_top(cards[0]) for cards in count.mine.values()):
        yield "returns its partner's suit", set(of_suit(view.hand, suit))


def opening_a_suit(view: SeatView) -> Iterator[Chance]:
    fresh = set(SUITS) - {view.trump, *(suit_of(trick.cards[0]) for trick in view.board.tricks)}
    strong = [suit for suit in fresh if {f"A{suit}", f"K{suit}"} & set(view.hand)]
    small = {card for suit in strong for card in of_suit(view.hand, suit) if card[0] not in "AK"}
    yield "opens a suit with a small card under its Ace or King", small


def chances(view: SeatView, seat: int) -> list[Chance]:
    played, found = len(view.board.cards), list[Chance]()
    if played == 3:
        found += last_to_play(view, seat)
    elif not played and not view.board.calling:
        found += [*leading(view, seat), *opening_a_suit(view)]
    return [(habit, cards) for habit, cards in found if cards and cards != set(view.legal)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("level", choices=LEVELS)
    parser.add_argument("--rounds", type=int, default=1000)
    parser.add_argument("--samples", type=int, default=1024)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    rng, had, taken = Random(options.seed), Counter[str](), Counter[str]()
    for _round in range(options.rounds):
        round = Round.start(Rules(), rng.randrange(4), rng.sample(DECK, len(DECK)))
        while (seat := round.board.turn) is not None:
            view = round.view(seat)
            if found := chances(view, seat):
                card = choose(options.level, view, Random(rng.random()), budget=Budget(options.samples))
                had.update(habit for habit, _cards in found)
                taken.update(habit for habit, cards in found if card in cards)
            round = round.after(choose("smart", view, rng))
    for habit in sorted(had):
        print(f"{habit}: {taken[habit]} of {had[habit]} ({taken[habit] / had[habit]:.1%})")


if __name__ == "__main__":
    main()
