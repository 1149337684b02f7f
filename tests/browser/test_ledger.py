import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE, serious_violations
from tests.support.clubs import club_of, enter, pad_of
from tests.support.tables import ONE_ROUND

pytestmark = pytest.mark.shared_site


def test_a_keeper_strikes_a_match_by_keyboard(browser, cast):
    club = club_of(*cast)
    for result in ("0 court", "1 round"):
        enter(club, pad_of(cast[0], result, rules=ONE_ROUND), cast[0], cast)
    page = browser.page(cast[0], f"/clubs/{club.pk}/ledger/?period=tonight", **PHONE)
    page.get_by_label("Choices for this match").first.focus()
    for key in ("Enter", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.locator(".results li").first).to_contain_text("Struck by Alia")
    expect(page.locator("#by-player .own-row")).to_contain_text("1–0 100%")
    page.get_by_text("Share tonight's results").press("Enter")
    assert "won 1 of 1" in page.get_by_role("textbox", name="Tonight").input_value()
    assert serious_violations(page) == []
