import pytest
from django.utils.translation import ngettext

from games.display.cards import card_name
from games.display.drawing import sentence
from games.display.wording import worded_for

TARGET = ("The first team to %(count)s point wins the match.", "The first team to %(count)s points wins the match.")
PILE = ("%(name)s took the last trick.", "%(name)s took the pile of %(count)s.")
WINS = ("%(count)d match won", "%(count)d matches won")


@pytest.mark.parametrize(
    ("language", "one", "two"),
    [("ur", "1 میچ جیتا", "2 میچ جیتے"), ("hi", "1 मैच जीता", "2 मैच जीते")],
)
def test_one_and_two_take_their_own_forms(language, one, two):
    with worded_for(language, table_words=False):
        assert [ngettext(*WINS, count) % {"count": count} for count in (1, 2)] == [one, two]


@pytest.mark.parametrize("language", ["ur", "ur-latn", "hi", "fa"])
@pytest.mark.parametrize("forms", [TARGET, PILE])
@pytest.mark.parametrize("count", [1, 2])
def test_a_plural_is_translated_and_shows_its_number_when_english_does(language, forms, count):
    with worded_for(language, table_words=False):
        text = ngettext(*forms, count)
    assert text not in forms
    assert (str(count) in text % {"name": "Alia", "count": count}) == ("%(count)" in forms[count - 1])


def test_a_cards_name_agrees_with_its_gender():
    with worded_for("ur", table_words=False):
        assert [card_name(card) for card in ("KH", "QH", "8H")] == ["پان کا بادشاہ", "پان کی بیگم", "پان کی اٹھی"]
    with worded_for("hi", table_words=False):
        assert card_name("QH") == "पान की बेगम"
    assert card_name("QH") == "Queen of hearts"


def test_in_hindi_you_joins_its_postposition_and_a_name_does_not():
    text = "%(name)s ने कहा, %(name)s केवल"
    assert [sentence(text, name=name) for name in ("आप", "सना")] == ["आपने कहा, आप केवल", "सना ने कहा, सना केवल"]
