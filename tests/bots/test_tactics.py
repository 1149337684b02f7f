"""Smart in Single Sir. Seat 0 has called hearts, unless a test says otherwise."""

from games.bots.counting import Count
from tests.bots.positions import KARACHI, position, smart_plays


def test_it_calls_its_longest_suit():
    assert smart_plays(0, "AS KS 7D 4D 2D") == "call:D"


def test_of_two_suits_as_long_it_calls_the_one_with_high_cards():
    assert smart_plays(0, "7S 4S KD JD AC") == "call:D"


def test_holding_several_trumps_with_the_top_one_it_draws_trumps():
    assert smart_plays(0, "AH 9H 7H 4H 2H AS 8S 3S 9D 5D 8C 6C 2C", "call:H") == "AH"


def test_it_counts_the_trumps_that_fall_and_knows_when_its_queen_is_the_top_one():
    assert smart_plays(0, "QH 9H 7H 4H 8S 3S 9D 5D 8C 6C 2C", "call:H 2H 3H AH KH / 2S 4S AS 5S") == "QH"


def test_it_does_not_draw_trumps_when_only_its_partner_has_any_left():
    card = smart_plays(0, "KH QH 9H 7H 4H 8S 3S 9D 5D 8C 6C 2C", "call:H AH 2S 2H 2D")
    assert not card.endswith("H")


def test_it_remembers_who_showed_out_and_who_must_hold_the_rest():
    count = Count(position(0, "KH QH 9H 7H 4H 8S 3S 9D 5D 8C 6C 2C", "call:H AH 2S 2H 2D"))
    assert count.voids == {(1, "H"), (3, "H")}
    assert count.trumps_out == ["JH", "TH", "8H", "6H", "5H", "3H"]
    assert count.odds[2]["JH"] == 1


def test_it_does_not_lead_a_winner_that_an_opponent_will_cut():
    assert smart_plays(0, "KS QS 3S 9H 4H AD 9D 5D 3D 8C 6C 2C", "call:H AS 2S 4S 3C") == "AD"


def test_once_the_opponents_have_no_trumps_it_cashes_a_suit_that_they_are_out_of():
    actions = "call:H AH 2D 2H 3D / AS 2S 4S 3C"
    assert smart_plays(0, "KH 9H 7H 4H KS 3S 9D 5D 8C 6C 2C", actions) == "KS"


def test_it_never_overtakes_a_partner_whose_card_is_safe():
    assert smart_plays(3, "AS KS 3S 9H 4H 2H 9D 5D 3D 2D 8C 6C 2C", "call:H 4S QS 5S") == "3S"


def test_it_never_cuts_a_partner_whose_card_is_safe():
    assert smart_plays(2, "9H 4H 2H KD 9D 8D 5D 3D QC 8C 6C 4C 2C", "call:H AS 5S") in ("3D", "2C")


def test_playing_last_it_wins_as_cheaply_as_it_can():
    assert smart_plays(3, "AS JS 3S 9H 4H 2H 9D 5D 3D 2D 8C 6C 2C", "call:H 4S 5S TS") == "JS"


def test_it_cuts_an_opponents_winner_with_its_smallest_trump():
    assert smart_plays(1, "KH 9H 4H KD 9D 8D 5D 3D QC 8C 6C 4C 2C", "call:H AS") == "4H"


def test_it_does_not_waste_an_ace_on_a_trick_that_has_been_cut():
    assert smart_plays(2, "AS JS 3S 9H 4H 2H 9D 5D 3D 2D 8C 6C 2C", "call:H 4S 3H") == "3S"


def test_it_discards_from_a_short_suit_so_as_to_cut_it_later():
    assert smart_plays(2, "9H 4H 2H 8D TC 9C 8C 7C 6C 5C 4C 3C 2C", "call:H AS 5S") == "8D"


def test_it_does_not_throw_a_lone_ace_to_shorten_a_suit():
    assert smart_plays(2, "9H 4H 2H AD TC 9C 8C 7C 6C 5C 4C 3C 2C", "call:H AS 5S") == "2C"


def test_it_leads_a_suit_that_its_partner_can_cut_and_the_opponents_still_hold():
    assert smart_plays(0, "9S 6S 3S 9H 7H 4H 9D 5D 3D 8C 6C 2C", "call:H AS 2S 2D 4S") == "3S"


def test_it_does_not_lead_for_partners_cut_when_an_opponent_can_cut_over_it():
    assert not smart_plays(0, "9S 6S 3S 9H 7H 4H 9D 5D 3D 8C 6C 2C", "call:H AS 2S 2D 3C").endswith("S")


def test_it_keeps_its_top_trump_while_there_is_time():
    assert smart_plays(1, "AH 3H 9D 5D 3D 2D 8C 6C 4C 2C 3S 4S", "call:H 5S AS 6S 7S") != "AH"


def test_when_the_opponents_near_seven_it_cashes_its_winners():
    actions = "call:H AS 2S 3S 4S / KS 5S 6S 7S / AD 2D 3D 4D / KD 5D 6D 7D / AC 2C 3C 4C / 5C KC 6C 7C"
    assert smart_plays(1, "AH 3H 8S 9S 8D 8C 9C", actions) == "AH"


def test_with_seven_tricks_to_none_it_plays_on_for_all_thirteen():
    actions = "call:H AS 2S 3S 4S / KS 5S 6S 7S / AD 2D 3D 4D / KD 5D 6D 7D / "
    actions += "AC 2C 3C 4C / KC 5C 6C 7C / QC 8C 9C TC"
    assert smart_plays(0, "AH 3H 8S 9S 8D 9D", actions, KARACHI) == "AH"
