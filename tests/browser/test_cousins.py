"""Troefcall, naras and a drawn match. One seat is in Chromium, and the others on sockets."""

import pytest
from playwright.sync_api import expect

from games.models import Kind
from games.rules import Rules
from tests.support.browser import PHONE, click_action, fits_the_screen, leave, serious_violations
from tests.support.clubs import club_of
from tests.support.sockets import Socket
from tests.support.tables import client_of, dealt, example, from_example, look

pytestmark = pytest.mark.shared_site


def play(site, room, cast, actions, page=None, seat=None):
    for action in actions:
        if (turn := look(room).turn.number) == seat:
            click_action(page, action)
            expect(page.locator(f"[name=action][value='{action}']")).to_have_count(0)
        else:
            Socket(site, room, cast[turn]).ready().play(action)


def test_a_kap_is_played_on_to_a_baunie_which_the_ledger_remembers(browser, site, cast):
    club = club_of(*cast)
    room, actions = from_example(cast, "troefcall-baunie", stop=29, target=15, kind=Kind.CLUB, club=club)
    page, other = browser.at_table(cast[2], room, **PHONE), browser.at_table(cast[1], room)
    expect(page.locator(".choice [value=stop]")).to_contain_text("Kap: you score 5.")
    expect(page.locator(".choice [value=play_on]")).to_contain_text("Baunie: you score 15.")
    expect(page.locator(".choice [value=play_on]")).to_contain_text("you score nothing, and they score 2.")
    expect(other.locator("#status")).to_have_text("Chand is deciding")
    assert fits_the_screen(page) and serious_violations(page) == []
    # Play goes to the left.
    after, before = (page.locator(".plate", has_text=name).bounding_box()["x"] for name in ("Dua", "Bilal"))
    assert after < before
    leave(other)
    play(site, room, cast, actions, page, 2)
    expect(page.locator("#result .event")).to_have_text("Baunie")
    page.goto(f"{site.url}/clubs/{club.pk}/ledger/")
    expect(page.locator(".sweeps")).to_contain_text("Alia and Chand played on and took every trick")


def test_a_baunie_that_fails_gives_the_round_away(browser, site, cast):
    record = example("troefcall-failed-baunie-loses-the-call")
    deck, actions = record["rounds"][0]["decks"][-1], record["rounds"][0]["actions"].split()
    choice, rules = actions.index("play_on"), Rules.from_dict(record["rules"])
    room = dealt(cast, rules, caller=record["first_caller"], rounds=[(deck, actions[:choice])])
    seat = look(room).turn.number
    page = browser.at_table(cast[seat], room, **PHONE)
    play(site, room, cast, actions[choice:], page, seat)
    expect(page.locator("#result .event")).to_have_text("Failed baunie")
    expect(page.locator("#result")).to_contain_text(
        "The team that played on lost a trick, so the other team scores 2 points."
    )


def test_naras_is_called_shown_sorted_and_played(browser, site, cast):
    room, actions = from_example(cast, "hokm-naras", stop=0)
    page = browser.at_table(cast[3], room, **PHONE)
    expect(page.locator("#status")).to_have_text("Call the hokm")
    assert fits_the_screen(page) and serious_violations(page) == []
    play(site, room, cast, actions[:1], page, 3)
    expect(page.locator("#trump")).to_contain_text("Naras")
    expect(page.locator("#trump")).to_contain_text("The 2 is best, and the Ace worst.")
    hand = page.locator("#hand button").evaluate_all("cards => cards.map(card => card.value)")
    for suit in "SHDC":
        ranks = ["23456789TJQKA".index(card[0]) for card in hand if card[1] == suit]
        assert ranks == sorted(ranks)
    play(site, room, cast, actions[1:], page, 3)
    expect(page.locator("#result .event")).to_have_text("Kot")


def test_four_deals_end_in_a_draw_in_history_and_the_ledger(browser, site, cast):
    club = club_of(*cast)
    room, last = from_example(cast, "four-deals-drawn", stop=-1, kind=Kind.CLUB, club=club)
    page = browser.at_table(cast[0], room, **PHONE)
    expect(page.get_by_text("Deal 4 of 4").first).to_be_visible()
    play(site, room, cast, last, page, 0)
    expect(page.locator("#result")).to_contain_text("The match is drawn")
    page.goto(f"{site.url}/matches/")
    expect(page.locator("main li").filter(has_text="4 deals")).to_contain_text("Drawn")
    page.goto(f"{site.url}/clubs/{club.pk}/ledger/")
    expect(page.locator("#by-player .own-row")).to_contain_text("50%")
    expect(page.locator("#by-player .own-row")).to_contain_text("1 drawn")
    heading, row, *_rest = client_of(cast[0]).get(f"/clubs/{club.pk}/ledger.csv?matches=all").text.splitlines()
    assert heading.endswith(",drawn") and row.endswith(",1")
