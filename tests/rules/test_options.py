import pytest

from games.rules import DECK, PRESETS, InvalidRules, Points, Round, Rules
from games.rules.presets import NO_COURT_BONUS, RANKED, preset_of
from games.rules.round import deal
from games.rules.shuffle import toss_winner
from games.rules.tricks import trick_winner


@pytest.mark.parametrize(
    ("options", "clash"),
    [
        ({"collect": "double"}, "'double' clashes with court 'first_seven'"),
        ({"pair_by": "team"}, "pair_by 'team' clashes"),
        ({"ace_rule": True}, "ace_rule clashes"),
        ({"no_pickup_at": [2]}, "no_pickup_at clashes"),
        ({"redeal": True, "trump": "blind"}, "redeal clashes"),
        ({"later_card": "any", "trump": "first_cut"}, "later_card clashes"),
        ({"bayasi": True, "trump": "first_cut"}, "bayasi clashes with trump"),
        ({"bayasi": True, "points": Points(defence=3)}, "bayasi clashes with goon_court"),
        ({"target": 201}, "target must be a whole number from 1 to 200"),
        ({"target": True}, "target must be"),
        ({"no_pickup_at": [13]}, "from 2 to 12"),
        ({"redeal": 1}, "true or false"),
    ],
)
def test_unplayable_options_are_refused_by_name(options, clash):
    with pytest.raises(InvalidRules, match=clash):
        Rules(**options)


def test_a_two_of_trumps_takes_the_ace_of_the_led_suit():
    assert trick_winner(0, ("AS", "2H", "KS", "3S"), trump="H") == 1


def test_an_ace_of_another_suit_takes_nothing():
    assert trick_winner(3, ("2S", "AD", "3S", "AC"), trump="H") == 1


def test_the_caller_gets_cards_1_to_5_21_to_24_and_37_to_40():
    assert deal(DECK, caller=2)[2] == DECK[:5] + DECK[20:24] + DECK[36:40]


def test_nobody_holds_a_card_before_a_blind_call():
    round = Round.start(Rules(trump="blind"), 0, DECK)
    assert [round.view(seat).hand for seat in range(4)] == [()] * 4


def test_only_a_tie_for_the_highest_rank_repeats_the_toss():
    assert toss_winner(["KS", "KD", "2C", "9H"]) is None
    assert toss_winner(["4S", "AD", "7C", "7H"]) == 1


def test_rules_are_known_by_their_preset_whatever_the_target():
    assert [preset_of(preset.rules) for preset in PRESETS.values()] == list(PRESETS)
    assert preset_of(Rules(points=NO_COURT_BONUS, target=7)) == "classic"
    assert preset_of(RANKED["double_sir"]) == "double_sir"
    assert preset_of(Rules(trump="blind")) is None
