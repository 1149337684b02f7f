"""The four places on a phone, and Play online."""

import pytest
from playwright.sync_api import expect

from games.models import Room
from tests.support.browser import PHONE, connected, hurry_until, press, serious_violations
from tests.support.clubs import club_of
from tests.support.sockets import Socket
from tests.support.tables import client_of, lobby, solo

pytestmark = pytest.mark.shared_site
IS_UNCOVERED = """button => {
    const box = button.getBoundingClientRect();
    return button.contains(document.elementFromPoint(box.x + box.width / 2, box.bottom - 2));
}"""


@pytest.mark.parametrize("locale", ["en", "ur"])
def test_play_is_on_a_busy_organisers_first_screen_and_each_place_is_accessible(browser, site, cast, locale):
    clubs = [club_of(*cast) for _club in range(3)]
    for _room in range(4):
        lobby(cast), solo(cast[0])
    for user in cast[1:]:
        client_of(user).post(f"/clubs/{clubs[0].pk}/sit/")
        Socket(site, clubs[0].rooms.get(), user).ready()
    page = browser.page(cast[0], "/", locale=locale, **PHONE)
    page.evaluate("document.fonts.ready")
    assert all(button.evaluate(IS_UNCOVERED) for button in page.locator(".hero .big, .ways-to-play .button").all())
    for place in range(4):
        with page.expect_navigation():
            page.locator(".places a").nth(place).tap()
        expect(page.locator(".places a").nth(place)).to_have_attribute("aria-current", "true")
        assert page.evaluate("document.documentElement.scrollWidth") == 360
        assert serious_violations(page) == []


def test_two_guests_who_each_tap_play_online_end_at_one_table(browser):
    # Another test on this site may have left a table open.
    Room.objects.update(listed=False)
    first, second = browser.page(path="/"), browser.page(path="/", **PHONE)
    press(first, "Play online")
    expect(connected(first).locator("#asks")).to_contain_text("Computers fill the empty seats until people come")
    press(second, "Play online")
    assert connected(second).url == first.url
    expect(first.locator("#seat2")).to_contain_text("Guest 2")
    expect(first.locator("#asks")).to_be_empty()
    hurry_until("round-over", first, second)
