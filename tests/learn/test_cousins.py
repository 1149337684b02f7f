"""Hokm, Troefcall and the house rules that they bring: their pages, the family's questions and the crib sheet."""

import re
from dataclasses import replace
from itertools import product

import pytest

from games.learn import illustrations, pictures
from games.learn.family import ASKED_WHEN, FamilyForm
from games.learn.pages import VARIANTS
from games.models import Room
from games.rules import PRESETS, SEATS, Rules
from games.rules.cards import ORDERS
from games.rules.presets import preset_of
from tests.learn.test_lessons import rules_of
from tests.support.tables import account, client_of
from tests.support.words import words

pytestmark = pytest.mark.django_db
HOKM, TROEFCALL = PRESETS["hokm"].rules, PRESETS["troefcall"].rules


@pytest.mark.parametrize("preset", PRESETS)
def test_each_games_page_is_found_by_its_name_and_leads_to_playing_it(client, preset):
    page = VARIANTS[preset]
    text = client.get(page.url).text
    for pattern in ("<title>(.+?) · ", 'name="description" content="(.+?)"'):
        assert all(name in re.search(pattern, text)[1] for name in (str(page.title), page.also_called, "rules"))
    assert f'href="/play/?preset={preset}"' in text
    assert f"{page.url}</loc>" in client.get("/sitemap.xml").text


def test_each_cousin_speaks_in_its_own_words(client):
    hokm, troefcall = (client.get(f"/rules/{slug}/").text for slug in ("hokm", "troefcall"))
    assert all(text in hokm for text in ("<small>Hakem<", "<small>Hokm<", "Kot: 2 p", "Hakem kot: 3 p"))
    assert all(text in troefcall for text in ("Troeff Call", "<small>Troef<", "Baunie: 15 p"))
    assert "Failed baunie: 2 points to the other team." in troefcall
    assert "<small>Rung<" not in hokm + troefcall
    assert "baunie" not in illustrations.draw_choice("risk")


@pytest.mark.parametrize(
    ("name", "page", "stakes"),
    [
        ("kap", "troefcall", [(5, 0), (15, 0), (0, 2)]),
        ("free", "regional", [(2, 0), (15, 0), (2, 0)]),
        ("risk", "regional", [(2, 0), (15, 0), (0, 1)]),
    ],
)
def test_the_choice_shows_what_stopping_sweeping_and_failing_score(client, name, page, stakes):
    round = illustrations.CHOICES[name].round
    assert (round.board.taken, round.legal) == ((7, 0), ("stop", "play_on"))
    drawn = illustrations.draw_choice(name)
    assert re.findall(r'"number">(\d+)<', drawn) == [str(points) for score in stakes for points in score]
    assert drawn in client.get(f"/rules/{page}/").text


def test_the_same_two_tricks_go_to_other_players_under_each_call(client):
    won = {order: [trick.winning_card for trick in illustrations.telling_tricks(order)] for order in ORDERS}
    assert won == {"saras": ["AH", "QC"], "naras": ["2H", "3C"], "taknaras": ["AH", "3C"]}
    page = client.get("/rules/hokm/").text
    for order, cards in won.items():
        assert re.findall(r'data-card="(\w+)" class="won"', illustrations.draw_order(order)) == cards
        assert illustrations.draw_order(order) in page


def test_the_cards_are_laid_out_best_first():
    ranks = {order: "".join(re.findall(r'data-card="(\w)', pictures.best_first(order))) for order in ORDERS}
    assert ranks == {"saras": "AKQJT98765432", "naras": "23456789TJQKA", "taknaras": "A23456789TJQK"}


def test_a_picture_seats_players_and_their_cards_as_the_table_does(monkeypatch):
    monkeypatch.setattr(pictures.Scene, "place", lambda _scene, seat: -seat % len(SEATS))
    drawn = pictures.table(illustrations.ILLUSTRATIONS["troef"].position.round)
    assert 'at3"><b><bdi>Bulbul' in drawn
    assert 'data-card="5S" class="p3"' in drawn
    assert "Play goes clockwise" in pictures.table(illustrations.ILLUSTRATIONS["clockwise"].position.round)


@pytest.mark.parametrize(
    ("answers", "rules"),
    [
        ({"points": "troefcall"}, TROEFCALL),
        ({"trump": "called", "collect": "single", "court": "first_seven", "play_on": "risk"}, TROEFCALL),
        ({"play_on": "risk", "clockwise": "yes", "deals": "8"}, replace(TROEFCALL, deals=8)),
        ({"points": "hokm"}, HOKM),
        ({"trump": "called", "no_trump_calls": "yes"}, replace(HOKM, no_trump_calls=True)),
        ({"no_trump_calls": "yes", "points": "classic"}, replace(HOKM, no_trump_calls=True)),
        ({"collect": "double", "no_trump_calls": "yes"}, replace(PRESETS["double_sir"].rules, no_trump_calls=True)),
        ({"play_on": "free"}, Rules(play_on="free")),
        ({"points": "classic", "clockwise": "yes"}, Rules(clockwise=True)),
        ({"play_on": "off", "no_trump_calls": "no", "clockwise": "no", "deals": "0"}, Rules()),
        ({"deals": "41"}, Rules()),
    ],
)
def test_the_familys_answers_reach_the_cousins_and_their_options(answers, rules):
    found, _nearest, left_out = rules_of(**answers)
    assert (found, left_out) == (rules, [])


def test_the_new_answers_are_followed_or_said_to_be_left_out():
    names = ("trump", "collect", "play_on", "no_trump_calls", "bayasi")
    for chosen in product(*(filter(None, dict(FamilyForm.base_fields[name].choices)) for name in names)):
        rules, _nearest, left_out = rules_of(**dict(zip(names, chosen, strict=True)), clockwise="yes", deals="4")
        for name, answer in zip(names, chosen, strict=True):
            assert (getattr(rules, name) == {"yes": True, "no": False}.get(answer, answer)) == (name not in left_out)
        assert (rules.clockwise, rules.deals) == (True, 4)


def test_a_question_depends_only_on_answers_that_earlier_questions_offer():
    order = list(FamilyForm.base_fields)
    for name, needs in ASKED_WHEN.items():
        for earlier, answers in needs.items():
            assert order.index(earlier) < order.index(name)
            assert set(answers) < dict(FamilyForm.base_fields[earlier].choices).keys()


def test_the_hokm_page_leads_to_a_table_with_the_three_calls():
    client = client_of(account("esha"))
    address = re.search(r'href="(/learn/family/\?.+?)"', client.get("/rules/hokm/").text)[1].replace("&amp;", "&")
    client.post(address)
    rules = Rules.from_dict(Room.objects.get().rules)
    assert (preset_of(rules), rules.no_trump_calls) == ("hokm", True)


def test_the_crib_sheet_says_which_way_play_goes_and_how_the_cards_rank(client):
    def crib(**query):
        return words(client.get("/learn/crib/", query))

    assert "Play goes clockwise, to the left." in crib(preset="troefcall")
    assert "anticlockwise" not in crib(preset="troefcall")
    assert "dealer's left leads" in crib(trump="first_cut", clockwise="yes").replace("&#x27;", "'")
    assert "Tak naras" in crib(no_trump_calls="yes")
    assert "Tak naras" not in crib(preset="hokm")
    assert "Card names" in crib(preset="classic")
