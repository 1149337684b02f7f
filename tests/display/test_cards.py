import pytest

from games.display.cards import card_name, sorted_hand
from games.display.wording import worded_for


@pytest.mark.parametrize(
    ("hand", "trump", "order"),
    [
        ("2C 3D AS 4H KS", None, "AS KS 4H 2C 3D"),
        ("2C 3D AS 4H", "D", "3D AS 4H 2C"),
        ("2C AS 4H", "H", "AS 4H 2C"),
        ("2C 3D 4H", None, "4H 2C 3D"),
    ],
)
def test_a_hand_is_sorted_with_colours_alternating(hand, trump, order):
    assert sorted_hand(hand.split(), trump) == order.split()


def test_cards_have_their_table_names_for_those_who_want_them():
    with worded_for("en", table_words=True):
        assert [card_name(card) for card in ("AS", "QH", "9D", "8C")] == [
            "hukam ka ikka",
            "paan ki begum",
            "eent ka nahla",
            "chirya ki athi",
        ]
    assert card_name("AS") == "Ace of spades"
