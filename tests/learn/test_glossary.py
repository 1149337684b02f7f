from pathlib import Path

import pytest
from django.utils import translation

from games.display.cards import card_name
from games.display.wording import worded_for
from games.learn.search import card_terms, search
from games.learn.terms import TERMS

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    ("query", "first"),
    [
        *[(query, "trump") for query in ("turrup", "turup", "TURUP", "tūrúp", "ترپ", "تُرُپ", "तुरुप")],
        *[(query, query) for query in ("saras", "naras", "troef", "kap", "baunie", "draw", "clockwise", "troefcall")],
        *[(query, "tak-naras") for query in ("tak naras", "taknaras", "تک نرس", "तक नरस")],
        *[("Troeff Call", "troefcall"), ("play on", "playing-on"), ("باؤنی", "baunie"), ("बराबर", "draw")],
        ("Queen", "queen"),
        ("beg", "queen"),
        ("حكم", "spades"),
        ("गुलाम", "jack"),
        ("goon court", "goon-court"),
        ("10", "ten"),
        ("paan ki begum", "QH"),
        ("ace of spades", "AS"),
        ("اینٹ کا دہلا", "TD"),
        *[(query, "ace") for query in ("اکہ", "एक्का")],
        *[(query, query.lower()) for query in ("dealer", "redeal", "renege", "toss", "Hokm")],
        *[("deeler", "dealer"), ("re-deal", "redeal"), ("renige", "renege"), ("byasi", "bayasi"), ("quene", "queen")],
    ],
)
def test_search_finds_any_spelling(query, first):
    assert search(query)[0].slug == first


SITE_WORDS = (
    *("Caller", "Dealer", "Leader", "Pile", "Trick", "Trump", "Court", "Defence", "Goon Court", "Bayasi", "Teharvi"),
    *("Redeal", "The toss", "Reneging", "Following suit", "Called blind", "Partner", "Round", "Match", "Suit"),
    *("Classic", "Single Sir", "Double Sir", "Hidden Rung", "Karachi table", "Hokm"),
)


@pytest.mark.parametrize("language", ["en", "ur", "ur-latn", "hi", "fa"])
def test_the_sites_own_words_in_any_language_are_found_from_the_english_page(language):
    with translation.override(language):
        words = [translation.gettext(word) for word in SITE_WORDS]
    assert [word for word in words if not search(word)] == []


@pytest.mark.parametrize("query", ["baunie", "bavney"])
def test_baunie_is_both_all_thirteen_and_the_defenders_court(query):
    assert {term.slug for term in search(query)} == {"baunie", "goon-court"}


def test_hukum_is_both_spades_and_trump():
    assert {"spades", "trump"} <= {term.slug for term in search("hukum")}


@pytest.mark.parametrize("query", ["zzz", "†", "<script>"])
def test_a_search_with_no_match_says_so(client, query):
    text = client.get("/glossary/", {"q": query}).text
    assert "Nothing found" in text
    assert "<script>" not in text


def test_every_card_has_the_name_that_the_table_uses():
    terms = card_terms()
    with worded_for("en", table_words=True):
        assert [term.roman[0] for term in terms] == [card_name(term.slug) for term in terms]


@pytest.mark.parametrize(("card", "shown"), [("qh", "QH"), ("nonsense", "AS")])
def test_a_link_names_a_card(client, card, shown):
    assert f'data-name-of="{shown}">' in client.get("/glossary/", {"card": card}).text


def test_the_docs_list_every_unconfirmed_spelling():
    docs = (Path(__file__).parents[2] / "docs" / "rules-pages.md").read_text(encoding="utf-8")
    unconfirmed = [word[:-1] for term in TERMS.values() for word in term.spellings if word.endswith("†")]
    assert unconfirmed
    assert [word for word in unconfirmed if word not in docs] == []
