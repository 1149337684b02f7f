import re
from datetime import timedelta

import pytest
from django.db.models import F
from playwright.sync_api import expect

from games.live.editing import editing
from games.models import Rating, Room, Ticket
from tests.support.browser import PHONE, connected, hurry_until, play_until, press, serious_violations
from tests.support.tables import ONE_ROUND, solo


def sign_up(page, handle):
    page.get_by_role("link", name="Make an account").click()
    page.get_by_label("Username").fill(handle)
    page.get_by_label("Password").fill("seven tricks first")
    press(page, "Sign up")
    return page


def queue_up(browser, handle):
    page = sign_up(browser.page(path="/ranked/"), handle)
    page.locator("[data-queue=classic]").get_by_role("button", name="Find a table").click()
    return page


def at_match_point(*pages):
    """Both teams start on four, so that one round decides a match to five."""
    for page in pages:
        connected(page).wait_for_selector("#hand button")
    with editing(Room.objects.latest("pk").pk) as table:
        table.match.current_round.opening_score = [4, 4]
        table.match.current_round.save()


@pytest.mark.servers
def test_four_new_accounts_queue_play_and_see_their_ratings_move(browser):
    pages = [sign_up(browser.page(path="/ranked/"), handle) for handle in ("Alia", "Bilal", "Chand", "Dua")]
    for page in pages:
        page.locator("[data-queue=classic]").get_by_role("button", name="Find a table").click()
    expect(pages[0].locator(".waiting li")).to_have_count(4)
    for page in pages:
        page.get_by_role("button", name="I'm ready").click()
    at_match_point(*pages)

    play_until("match-over", *pages)

    for page, rating in zip(pages, Rating.objects.order_by("user_id"), strict=True):
        assert rating.shown != 1500
        expect(page.locator(".own-row")).to_contain_text(re.compile(rf"{rating.user.name}\s*{rating.shown} [+−]\d+"))
    page = pages[0]
    page.get_by_role("link", name="Leaderboard").click()
    expect(page.locator("tbody tr")).to_have_count(4)
    assert serious_violations(page) == []
    page.locator(".own-row a").click()
    expect(page.locator(".chart")).to_be_visible()
    assert serious_violations(page) == []


def test_one_account_alone_plays_ranked_with_computers(browser):
    page = queue_up(browser, "Esha")
    expect(page.get_by_role("button", name="Play with computers")).to_be_disabled()
    assert serious_violations(page) == []
    Ticket.objects.update(joined_at=F("joined_at") - timedelta(seconds=15))
    page.get_by_role("button", name="Play with computers").click()
    at_match_point(page)

    hurry_until("match-over", page)

    expect(page.locator(".ratings li")).to_have_count(1)
    page.goto("/matches/")
    expect(page.locator(".matches li")).to_contain_text("Ranked, with computers")


def test_a_guest_signs_up_and_finds_their_match(browser, cast):
    room = solo(cast[0], ONE_ROUND)
    page = browser.at_table(cast[0], room, **PHONE)
    hurry_until("match-over", page)
    page.goto("/matches/")
    sign_up(page, "Farid")
    expect(page.locator(".masthead")).to_contain_text("Alia")
    page.locator(".matches a").click()
    assert room.match_id in page.url
    for path in (page.url, "/", "/play/", "/matches/", "/accounts/settings/", "/accounts/password/change/", "/ranked/"):
        page.goto(path)
        assert serious_violations(page) == []
        assert page.evaluate("document.documentElement.scrollWidth") == 360
