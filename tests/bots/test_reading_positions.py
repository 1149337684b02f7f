"""Whatever position `bot` accepts, every level can answer."""

from collections import Counter
from random import Random

import pytest

from games.bots import LEVELS, Budget, choose
from games.rules import DECK, IllegalAction, RulesError
from games.rules.position import read_position, write_position
from tests.bots.positions import KARACHI, position, random_turns


def test_a_suit_that_all_three_showed_out_of_cannot_have_cards_unseen():
    with pytest.raises(IllegalAction, match="no hidden hand followed"):
        position(0, "KH QH 9H 7H 4H 8S 3S 9D 5D 8C 6C 2C", "call:H AH 2S 3C 2D")


def test_one_seat_cannot_hold_more_than_a_hand_of_the_suits_that_the_others_lack():
    with pytest.raises(IllegalAction, match="only seat 3 can hold 22 of the unseen cards, with room for 11"):
        position(0, "AD KD QD JD TD 9D AC KC QC JC TC", "call:H AH 2D 2C 2H / AS 3D 3C 2S")


def test_two_seats_cannot_hold_more_than_two_hands_of_the_suits_that_the_third_lacks():
    with pytest.raises(IllegalAction, match="only seat 2 or seat 3 can hold 22 of the unseen cards, with room for 20"):
        position(0, "KD QD JD TD 9D 8D 7D 6D 5D AC", "call:H AH 2C 2H 3H / AS 3C 2S 3S / AD 4C 2D 5C")


def test_the_shown_card_takes_up_room_in_the_callers_hand():
    hand, actions = "AD KD QD JD TD 9D 8D 7D 6D 5D 4D 3D", "later:13 2H 3H 2C 3C"
    assert position(1, hand, actions, KARACHI, shown="AS").hand
    with pytest.raises(IllegalAction, match="only seat 0 can hold 13"):
        position(3, hand, "later:13 2H 2C 3C 2S", KARACHI, shown="AS")


def test_a_garbled_position_is_refused_or_answered_legally():
    rng, verdicts = Random(8), Counter()
    for _ in range(60):
        for seat, round in random_turns(rng):
            try:
                view = read_position(garbled(write_position(round.view(seat)), rng))
            except RulesError:
                verdicts["refused"] += 1
                continue
            verdicts["answered"] += 1
            for level in LEVELS:
                assert choose(level, view, rng, budget=Budget(samples=1)) in view.legal
    assert min(verdicts["refused"], verdicts["answered"]) > 200


def garbled(written, rng):
    """Swapping two cards throughout often leaves a position that only counting can refute."""
    first, second = rng.sample(DECK, 2)
    for key in ("hand", "actions", "shown", "open_hand"):
        if words := written.get(key, "").split():
            words = [{first: second, second: first}.get(word, word) for word in words]
            if rng.random() < 0.1:
                words[rng.randrange(len(words))] = rng.choice([*DECK, "", "bayasi", "redeal", "later:13", "call:S"])
            written[key] = " ".join(words)
    if rng.random() < 0.1:
        written[rng.choice(["seat", "caller", "score"])] = rng.choice([0, 3, 4, None, "1", [0, 10**400], [-1, 0]])
    return written
