import pytest
from playwright.sync_api import expect

from games.rules import DECK
from tests.support.browser import (
    PHONE,
    click_action,
    connected,
    fits_the_screen,
    hurry_until,
    press,
    serious_violations,
)
from tests.support.site import eventually
from tests.support.tables import ONE_ROUND, solo


@pytest.mark.servers
@pytest.mark.timeout(400)
def test_a_hint_a_match_against_master_and_its_review(browser, site, cast):
    room = solo(cast[0], ONE_ROUND, level="master", rounds=[(" ".join(DECK), [])])
    page = browser.at_table(cast[0], room)
    press(page, "Hint")
    expect(page.locator(".hint")).to_have_text("Smart: spades")
    expect(page.locator("#fallback")).to_contain_text("Smart is playing in its place")
    expect(page.locator("#seat2")).to_contain_text("Smart")
    eventually(lambda: "Master is ready" in site.log.read_text(), 300)
    click_action(page, "call:C")
    press(page, "Hint")
    expect(page.locator(".hint")).to_contain_text("Master")
    click_action(page, page.get_attribute(".hint [data-card]", "data-card"))
    expect(page.locator("#seat2")).to_contain_text("Master")
    expect(page.locator("#fallback")).to_be_empty()
    hurry_until("match-over", page)

    page.get_by_role("link", name="Replay and review").click()
    press(page, "Review")
    expect(page.locator("#review .played-well")).to_contain_text("mattered", timeout=90_000)
    assert serious_violations(page) == []
    page.locator("#costliest a").first.click()

    phone = browser.page(cast[0], page.url, **PHONE)
    expect(phone.locator("#news")).to_contain_text("You chose clubs here. Better: spades, by about")
    expect(phone.locator(".chances g line")).not_to_have_count(0)
    assert fits_the_screen(phone)
    assert serious_violations(phone) == []

    press(phone, "Try it again")
    expect(connected(phone).locator("#heading")).to_have_text("Practice")
    press(phone, "Hint")
    expect(phone.locator("#why")).to_have_text("You hold more spades than any other suit.")
    assert fits_the_screen(phone)
    click_action(phone, "call:S")
    expect(phone.locator("#trump")).to_contain_text("spades")
