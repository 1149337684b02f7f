"""The scorepad in a courtyard with one bar of signal."""

import pytest
from playwright.sync_api import expect

from games.models import Scorepad
from tests.support.browser import PHONE, press, serious_violations
from tests.support.clubs import pad_of, tap
from tests.support.site import eventually

pytestmark = pytest.mark.shared_site
# A second tap within 0.6 s is taken for a slip, so each of these is stamped a second after the last.
UNHURRIED = "let at = 0; Object.defineProperty(SubmitEvent.prototype, 'timeStamp', {get: () => (at += 1000)})"


def open_pad(browser, user, pad):
    page = browser.page(user, **PHONE)
    page.add_init_script(UNHURRIED)
    page.goto(pad.get_absolute_url())
    return page


def back_online(page):
    page.context.set_offline(False)
    eventually(lambda: page.evaluate("!Object.keys(localStorage).some(key => key.includes('scorepad'))"))
    return Scorepad.objects.latest("began_at").rounds


def test_with_no_network_the_score_moves_and_an_undo_takes_back_only_its_own_tap(browser, cast):
    page = open_pad(browser, cast[0], pad_of(cast[0], "0 court"))
    page.context.set_offline(True)
    page.tap("[value='1 round']")
    expect(page.locator(".score b")).to_have_text(["2", "1"])
    expect(page.locator("#next-deal")).to_have_text("Alia deals, and Bilal calls.")
    expect(page.locator("#unsent")).to_be_visible()
    for what in ("0 round", "undo", "0 court", "0 round"):
        page.tap(f"[value='{what}']")
    expect(page.locator(".score b")).to_have_text(["5", "1"])
    expect(page.locator("#next-deal")).to_have_text("Alia and Chand won the match")
    expect(page.locator("[value='1 round']")).to_be_disabled()
    assert serious_violations(page) == []
    assert back_online(page) == [[0, "court"], [1, "round"], [0, "court"], [0, "round"]]


def test_with_no_network_a_second_tab_shows_the_first_ones_taps(browser, cast):
    page = open_pad(browser, cast[0], pad_of(cast[0], "0 court"))
    second = page.context.new_page()
    second.goto(page.url)
    page.context.set_offline(True)
    page.tap("[value='1 round']")
    expect(second.locator(".score b")).to_have_text(["2", "1"])
    assert back_online(page) == [[0, "court"], [1, "round"]]


@pytest.mark.parametrize("hears_of_it_between_taps", [False, True])
def test_taps_that_another_phone_has_overtaken_do_not_undo_the_winning_round(browser, cast, hears_of_it_between_taps):
    pad, page, asked = pad_of(cast[0], "0 court", "0 court"), browser.page(cast[0], **PHONE), []
    # The page's first request for news is held back, for as long as the test likes.
    page.add_init_script(f"{UNHURRIED}; AbortSignal.timeout = undefined")
    page.route(lambda url: "?since=" in url, lambda route: asked.append(route))
    page.route("**/tap/", lambda route: route.abort())
    page.goto(pad.get_absolute_url())
    eventually(lambda: page.wait_for_timeout(10) or asked)
    tap(pad, cast[0], "0 round")
    page.tap("[value='1 round']")
    asked[0].continue_() if hears_of_it_between_taps else asked[0].abort()
    expect(page.locator(".score b")).to_have_text(["5", "0"] if hears_of_it_between_taps else ["4", "1"])
    page.tap("[value='undo']")
    page.unroute_all()
    assert back_online(page) == [[0, "court"], [0, "court"], [0, "round"]]
    expect(page.locator("#refused")).to_contain_text("round 3 did not count")
    expect(page.locator(".score b")).to_have_text(["5", "0"])


def test_signing_up_in_another_tab_loses_no_tap(browser, cast):
    page = open_pad(browser, cast[0], pad_of(cast[0]))
    page.route("**/tap/", lambda route: route.abort())
    page.tap("[value='1 round']")
    other = page.context.new_page()
    other.goto("/accounts/signup/")
    other.get_by_label("Username").fill("alia_k")
    other.get_by_label("Password").fill("seven tricks first")
    press(other, "Sign up")
    other.wait_for_url(f"{browser.site.url}/")
    page.bring_to_front()
    page.unroute("**/tap/")
    page.tap("[value='0 court']")
    assert back_online(page) == [[1, "round"], [0, "court"]]
