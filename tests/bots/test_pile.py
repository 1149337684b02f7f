"""Smart in Double Sir. Seat 0 has called hearts."""

from dataclasses import replace

from tests.bots.positions import CLASSIC, DOUBLE_SIR, DOUBLE_SIR_ACE, smart_plays

SEAT_3_HAS_THE_RUN = "call:H 2S AS 3S 4S / 2D AD 3D 4D / 2C AC 3C 4C"
SEAT_0_HAS_THE_RUN = "call:H 2S AS 3S 4S / 2D 3D 4D AD"


def test_it_saves_a_lone_winner_until_there_is_a_pair_to_make():
    hand = "AS 8S 5S 3S 9H 7H 4H 9D 5D 3D 8C 6C 2C"
    assert smart_plays(0, hand, "call:H", CLASSIC) == "AS"
    assert smart_plays(0, hand, "call:H", DOUBLE_SIR) != "AS"


def test_having_won_one_trick_it_leads_a_winner_to_take_the_pile():
    assert smart_plays(0, "8S 5S 9H 7H 4H 9D 5D AC 8C 6C 2C", SEAT_0_HAS_THE_RUN, DOUBLE_SIR) == "AC"


def test_it_keeps_its_top_trump_from_an_empty_pile_and_spends_it_on_a_large_one():
    assert smart_plays(1, "AH 3H 9S 8S 7S 6S 9D 8D 7D 6D 9C 8C 7C", "call:H KH", DOUBLE_SIR) == "3H"
    assert smart_plays(0, "AH 3H 9S 8S 7S 9D 8D 7D 9C 8C", f"{SEAT_3_HAS_THE_RUN} / KH", DOUBLE_SIR) == "AH"


def test_it_overtakes_its_partner_when_it_holds_the_winner_that_will_collect():
    assert smart_plays(2, "KS QS 8S AH 4H 9D 8D 9C 8C 7C", f"{SEAT_3_HAS_THE_RUN} / 5S JS 6S", DOUBLE_SIR) == "QS"


def test_it_leaves_the_trick_to_its_partner_when_it_has_no_winner_to_follow_with():
    assert smart_plays(2, "QS 8S 9H 4H 9D 8D 7D 9C 8C 7C", f"{SEAT_3_HAS_THE_RUN} / 5S JS 6S", DOUBLE_SIR) == "8S"


def test_it_never_overtakes_a_partner_who_is_about_to_collect():
    actions = f"{SEAT_0_HAS_THE_RUN} / KS 5S"
    assert not smart_plays(2, "AH KH 4H 9D 8D 7D 6D 9C 8C 7C 6C", actions, DOUBLE_SIR).endswith("H")


def test_under_the_ace_rule_it_follows_an_ace_with_a_king_and_not_another_ace():
    hand = "8S 5S 9H 7H 4H KD 5D AC 8C 6C 2C"
    assert smart_plays(0, hand, SEAT_0_HAS_THE_RUN, DOUBLE_SIR) == "AC"
    assert smart_plays(0, hand, SEAT_0_HAS_THE_RUN, DOUBLE_SIR_ACE) == "KD"


def test_it_does_not_spend_its_winner_on_a_trick_that_cannot_collect():
    barred = replace(DOUBLE_SIR, no_pickup_at=(3, 4))
    assert smart_plays(0, "8S 5S 9H 7H 4H 9D 5D AC 8C 6C 2C", SEAT_0_HAS_THE_RUN, barred) != "AC"


def test_where_either_partner_may_complete_the_pair_it_plays_its_ace_on_partners_small_lead():
    by_team = replace(DOUBLE_SIR, pair_by="team")
    assert smart_plays(2, "9S 8S 9H 4H 9D 8D 7D AC 9C 8C 7C", f"{SEAT_0_HAS_THE_RUN} / 2C 3C", by_team) == "AC"
