"""What holds for every level under any options."""

from dataclasses import replace
from functools import partial
from random import Random

import pytest

from games.bots import LEVELS, Budget, choose
from games.bots.players import PLAYERS
from games.rules import (
    IllegalAction,
    Round,
    Shuffler,
    Standing,
    check_record,
    settle,
    write_record,
)
from games.rules.shuffle import toss
from tests.bots.positions import position, random_rules, random_turns

BRIEF = Budget(samples=1)


@pytest.mark.parametrize("name", PLAYERS)
def test_every_action_is_legal(name):
    rng, player = Random(name), partial(choose, name, budget=BRIEF) if name in LEVELS else PLAYERS[name]
    for _ in range(80):
        for seat, round in random_turns(rng):
            view = round.view(seat, score=(rng.randrange(6), rng.randrange(6)))
            assert player(view, rng) in round.legal


@pytest.mark.parametrize("level", LEVELS)
def test_a_choice_does_not_change_when_unseen_cards_are_swapped(level):
    rng = Random(level)
    for _ in range(30):
        for seat, round in random_turns(rng):
            swapped = with_unseen_cards_swapped(round, seat, rng)
            first, second = (choose(level, r.view(seat), Random(1), budget=BRIEF) for r in (round, swapped))
            assert first == second


def with_unseen_cards_swapped(round, seat, rng):
    view = round.view(seat)
    seen = {*view.hand, *(view.open_hand or ()), view.board.shown, round.sealed}
    unseen = [card for cards in round._cards for card in cards if card not in seen]
    rng.shuffle(unseen)
    return replace(
        round, _cards=tuple(tuple(c if c in seen else unseen.pop() for c in cards) for cards in round._cards)
    )


def test_two_hundred_matches_finish_and_their_records_pass():
    for seed in range(200):
        record = play_match(Random(seed))
        verdict = check_record(record)
        drawn = len(verdict.rounds) == record["rules"].get("deals") and verdict.score[0] == verdict.score[1]
        assert verdict.winner in ((None,) if drawn else (0, 1)), f"seed {seed}"


def play_match(rng):
    rules, levels = random_rules(rng), rng.choices(LEVELS, weights=(4, 4, 1), k=4)
    shuffler = Shuffler(rng.randbytes(32))
    draws, first_caller = toss(shuffler.deck)
    shuffles = map(shuffler.deck, range(len(draws), 100))
    standing, rounds = Standing(first_caller), []
    while not standing.is_over(rules):
        decks = [next(shuffles)]
        round = Round.start(rules, standing.caller, decks[0])
        while (seat := round.board.turn) is not None:
            action = choose(levels[seat], round.view(seat, standing.score), rng, budget=BRIEF)
            if action == "redeal":
                decks.append(next(shuffles))
            round = round.after(action, new_deck=decks[-1])
        rounds.append((decks, round.actions))
        standing = settle(standing, round.board).standing
    return write_record(rules, levels, first_caller, rounds, shuffler, draws)


def test_easy_plays_as_smart_half_the_time_and_otherwise_any_legal_card():
    view = position(3, "AS 9S 5S 2S 2H 3H 4H 2D 3D 4D 2C 3C 4C", "call:H 3S 4S 8S")
    rng = Random(0)
    cards = [choose("easy", view, rng) for _ in range(800)]
    assert choose("smart", view, rng) == "9S"
    assert cards.count("9S") / 800 == pytest.approx(1 / 2 + 1 / 8, abs=0.05)
    assert set(cards) == {"AS", "9S", "5S", "2S"}


def test_easy_always_calls_as_smart():
    view = position(0, "AS 9D 5D 2D KC")
    assert {choose("easy", view, Random(seed)) for seed in range(30)} == {"call:D"}


def test_an_unknown_level_is_refused():
    with pytest.raises(ValueError, match="one of easy, smart"):
        choose("random", position(0, "AS 9D 5D 2D KC"), Random(0))


def test_a_seat_cannot_choose_out_of_turn():
    with pytest.raises(IllegalAction, match="turn"):
        choose("smart", replace(position(0, "AS 9D 5D 2D KC"), seat=1), Random(0))
