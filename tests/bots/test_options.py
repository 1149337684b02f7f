"""Smart with the other options: redeal, later card, blind call, Hidden Rung and bayasi."""

from dataclasses import replace
from random import Random

from games.bots import choose
from games.bots.counting import Count
from tests.bots.positions import CLASSIC, HIDDEN_RUNG, KARACHI, position, smart_plays

SURE_SWEEP = "AH KH QH JH TH 9H 8H AS KS AD KD AC KC"
LIKELY_SWEEP = "AH KH QH 9H 8H AS KS QS AD KD QD AC KC"


def test_it_asks_for_a_redeal_with_five_low_cards():
    assert smart_plays(0, "9S 4S 7D 2D 5C", rules=KARACHI) == "redeal"


def test_it_keeps_five_low_cards_if_four_are_of_one_suit():
    assert smart_plays(0, "9S 7S 4S 2S 5C", rules=KARACHI) == "call:S"


def test_it_takes_teharvi_when_its_only_pair_is_small_and_its_high_cards_stand_alone():
    assert smart_plays(0, "4S 2S AH KD QC", rules=KARACHI) == "later:13"
    assert smart_plays(0, "4S 2S AH KD QC", rules=replace(KARACHI, later_card="any")) == "later:13"


def test_it_prefers_a_sound_call_to_teharvi():
    assert smart_plays(0, "7S 4S 2S AH KD", rules=KARACHI) == "call:S"


def test_a_blind_call_may_be_any_suit():
    view = position(0, "", rules=replace(CLASSIC, trump="blind"))
    assert {choose("smart", view, Random(seed)) for seed in range(40)} == set(view.legal)


def test_it_knows_who_holds_the_shown_card():
    # The caller has played to this trick, so its Ace can no longer take the King.
    view = position(1, "KH 9H 3H 9S 8S 7S 9D 8D 7D 6D 9C 8C 7C", "later:13 2H", KARACHI, shown="AH")
    assert Count(view).odds[0]["AH"] == 1
    assert choose("smart", view, Random(0)) == "KH"


def test_it_wins_as_cheaply_as_the_open_hand_allows():
    hand, actions = "AS JS 3S 9H 4H 9D 8D 7D 6D 9C 8C 7C", "call:H 2C AC 3C bayasi 4C / 2S"
    open_hand = "TS 4S AH KH QH JH TH AD KD QD KC QC"
    assert smart_plays(2, hand, actions, KARACHI, open_hand=open_hand) == "JS"


def test_setting_the_hidden_rung_it_cuts_small_in_its_best_suit():
    assert smart_plays(1, "AH 9H 4H KD JD 8D 7D 5D 3D 9C 8C 7C 2C", "4S", HIDDEN_RUNG) == "3D"


def test_before_the_hidden_rung_is_set_it_leads_its_shortest_suit():
    assert smart_plays(0, "AS KS 8S 5S 3S 9H 7H 4H 9D 8C 6C 4C 2C", rules=HIDDEN_RUNG) == "9D"


def test_it_declares_bayasi_on_a_hand_that_cannot_lose_a_trick():
    assert smart_plays(0, SURE_SWEEP, "call:H", KARACHI) == "bayasi"
    assert smart_plays(0, SURE_SWEEP, "call:H bayasi", KARACHI) == "AH"


def test_it_does_not_declare_on_a_hand_that_is_merely_good():
    assert smart_plays(0, "AH KH QH 9H 8H 7H AS 4S 3S KD 2D AC 5C", "call:H", KARACHI) == "AH"


def test_it_does_not_declare_once_the_first_trick_is_lost():
    assert smart_plays(1, "AH KH QH JH TH 9H 8H KS AD KD QD AC KC", "call:H AS", KARACHI) == "KS"


def test_it_does_not_risk_bayasi_when_a_plain_win_takes_the_match():
    assert smart_plays(0, LIKELY_SWEEP, "call:H", KARACHI, score=[0, 0]) == "bayasi"
    assert smart_plays(0, LIKELY_SWEEP, "call:H", KARACHI, score=[49, 0]) == "AH"


def test_acting_for_a_person_it_never_declares():
    view = position(0, SURE_SWEEP, "call:H", KARACHI)
    assert choose("smart", view, Random(0), may_declare=False) == "AH"


def test_easy_never_declares():
    view = position(0, SURE_SWEEP, "call:H", KARACHI)
    assert "bayasi" not in {choose("easy", view, Random(seed)) for seed in range(100)}
