"""The five partner signals, given and read. Seat 0 has called hearts."""

from games.bots.counting import Count
from tests.bots.positions import position, smart_plays


def read_and_unread(view, card):
    """The chance that partner holds `card`, as reckoned with the signals and without them."""
    counts = Count(view, signals=True), Count(view, signals=False)
    return [count.odds[count.partner][card] for count in counts]


def test_other_things_equal_its_first_lead_is_in_a_suit_without_ace_or_king():
    assert smart_plays(0, "KS 7S 4S 2S 9H 7H 4H 8D 6D 4D KC 5C 3C", "call:H") == "4D"


def test_it_reads_partners_small_first_lead_as_neither_ace_nor_king():
    view = position(2, "QS 8S 3S 9H 4H 2H 9D 5D 3D 2D 8C 6C 2C", "call:H 4S 5S")
    for card in ("AS", "KS"):
        read, unread = read_and_unread(view, card)
        assert read < unread


def test_weak_in_partners_suit_too_it_plays_its_highest():
    assert smart_plays(2, "QS 8S 3S 9H 4H 2H 9D 5D 3D 2D 8C 6C 2C", "call:H 4S 5S") == "QS"


def test_when_its_highest_wins_it_leads_the_suit_again():
    assert smart_plays(2, "8S 6S 3S 9H 4H 2H 9D 5D 3D 8C 6C 2C", "call:H 4S 5S QS 7S") == "3S"


def test_strong_in_partners_suit_it_wins_with_a_middle_card():
    assert smart_plays(2, "AS KS QS 3S 9H 4H 2H 9D 5D 3D 8C 6C 2C", "call:H 4S 5S") == "QS"


def test_it_reads_partners_win_with_a_middle_card_as_strength():
    view = position(0, "8S 6S 9H 7H 4H 2H 9D 5D 3D 8C 6C 2C", "call:H 4S 5S JS 7S / 4D 6D")
    read, unread = read_and_unread(view, "AS")
    assert read > unread


def test_once_its_own_cards_are_cashed_it_switches_to_its_weak_suit():
    actions = "call:H AS 2S 3S 4S / KS 5S 6S 7S"
    assert smart_plays(0, "9H 7H 4H 8D 6D 4D 2D KC 7C 5C 3C", actions) == "2D"


def test_it_answers_partners_switch_with_its_best_card():
    actions = "call:H AS 2S 3S 4S / 2D 5D"
    assert smart_plays(2, "8S 6S 9H 4H 2H AD 9D 3D 8C 6C 4C 2C", actions) == "AD"


def test_when_partner_is_winning_it_throws_its_smallest():
    assert smart_plays(2, "QS 8S 3S 9H 4H 2H 9D 5D 3D 2D 8C 6C 2C", "call:H AS 5S") == "3S"


def test_it_reads_the_card_thrown_under_its_winner_as_partners_smallest():
    view = position(0, "KS 6S 9H 7H 4H 2H 9D 5D 3D 8C 6C 2C", "call:H AS 5S TS 7S")
    read, unread = read_and_unread(view, "3S")
    assert read < unread
