"""At 360 px: room for plates, thumbs and Urdu chat. And what only a script does for puzzles and closed days."""

from datetime import timedelta

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from tests.support.browser import PHONE, press
from tests.support.daily import made_day
from tests.support.tables import from_example, guest, tell

pytestmark = pytest.mark.shared_site
COVERED_BY_A_PLATE = """() => {
    const things = [...document.querySelectorAll('.plate, .hands')];
    const meet = (a, b) => Math.min(a.right, b.right) > Math.max(a.left, b.left) + 1
        && Math.min(a.bottom, b.bottom) > Math.max(a.top, b.top) + 1;
    return things.filter(one => things.some(other => other !== one && other.matches('.plate')
        && meet(one.getBoundingClientRect(), other.getBoundingClientRect()))).map(one => one.className);
}"""
SHORTEST = "links => Math.min(...links.map(link => link.getBoundingClientRect().height))"


def test_long_names_cover_no_open_hand_and_urdu_chat_shows_three_lines(browser):
    people = [guest(f"Muhammad Abdur Rehman {letter}") for letter in "ABCD"]
    room, _left = from_example(people, "bayasi-made", stop=8)
    for _line in range(3):
        tell(room, people[2], "say", text="چائے؟")
    for locale in ("en", "ur"):
        page = browser.at_table(people[1], room, locale=locale, **PHONE)
        page.click(".bar [data-chat]")
        assert page.locator(".hands").count() == 1 and page.evaluate(COVERED_BY_A_PLATE) == []
    log, first = (page.locator(each).first.bounding_box() for each in (".chat .log", "#talk li"))
    assert first["y"] >= log["y"]


def test_links_are_tall_enough_for_a_thumb(browser, cast):
    room, _left = from_example(cast, "blind-call", stop=99, target=1)
    page = browser.at_table(cast[0], room, **PHONE)
    assert 36 <= page.eval_on_selector_all(".afterwards a", SHORTEST) < 100
    for path in ("/learn/", "/daily/", "/matches/"):
        page.goto(path)
        assert 36 <= page.eval_on_selector_all("main a, main summary, .colophon a", SHORTEST) < 100, path


def test_the_next_puzzle_takes_its_own_address_so_that_reloading_keeps_it(browser):
    page = browser.page(path="/puzzles/", **PHONE)
    expect(page).to_have_url(page.get_attribute("#answer", "action"))


def test_a_closed_days_deals_are_checked_in_the_browser(browser):
    page = browser.page(path=made_day(timezone.localdate() - timedelta(days=1), deals=2).get_absolute_url(), **PHONE)
    press(page, "Check these deals")
    expect(page.locator("[data-finding='decks pass']")).to_be_visible()

    def with_the_deck_reversed(route):
        record = route.fetch().json()
        record["rounds"][0]["decks"] = [" ".join(record["rounds"][0]["decks"][0].split()[::-1])]
        route.fulfill(json=record)

    page.route("**/2/record.json", with_the_deck_reversed)
    press(page, "Check these deals")
    expect(page.locator("[data-finding='verdict fail']")).to_be_visible()
