"""Double taps, bad lines, other zones and old browsers."""

import time
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest
from playwright.sync_api import expect

from games.models import Match
from tests.support.browser import PHONE, click_action, connected, in_phase, press
from tests.support.staff import moderator
from tests.support.tables import account, dealt, from_example, lobby, look

pytestmark = pytest.mark.shared_site


@pytest.fixture
def between_rounds(cast, site):
    """A round is over, and one person alone is to press Continue and then to call."""
    room, _ = from_example(cast, "blind-call", stop=99)
    table = look(room)
    row = table.match.current_round
    caller = cast[row.caller if row.winner == row.caller % 2 else (row.caller + 1) % 4]
    room.seats.exclude(user=caller).update(user=None)
    return room, caller


def test_the_second_half_of_a_double_tap_calls_nothing(browser, between_rounds):
    room, caller = between_rounds
    page = browser.at_table(caller, room, **PHONE)
    # What lies under a finger at the moment that the suits appear.
    page.evaluate(
        """() => new MutationObserver(() => {
            const box = document.querySelector('.call')?.getBoundingClientRect();
            if (box) window.under ??= Boolean(document.elementFromPoint(box.x + 9, box.y + 9).closest('button'));
        }).observe(document.querySelector('#table'), {attributes: true})"""
    )
    page.get_by_role("button", name="Continue").tap()
    in_phase(page, "calling")
    assert page.evaluate("under") is False
    page.locator(".call").first.tap()
    in_phase(page, "playing")


def test_a_second_enter_calls_nothing(browser, between_rounds):
    room, caller = between_rounds
    page = browser.at_table(caller, room)
    page.get_by_role("button", name="Continue").press("Enter")
    in_phase(page, "calling")
    page.wait_for_selector("#calls :focus")
    for key in ("Enter", "ArrowRight", "ArrowRight", "Enter"):
        page.keyboard.press(key)
    in_phase(page, "playing")
    assert look(room).round.board.trump == "H"


def test_a_download_leaves_the_pages_other_forms_working(browser, site):
    page = browser.page(account("downloader"), "/accounts/settings/")
    with page.expect_download():
        press(page, "Download my data")
    press(page, "Sign out")
    expect(page.get_by_text("You are signed out.")).to_be_visible(timeout=4000)


def test_a_browser_that_thinks_it_is_offline_still_plays(browser, cast):
    room, page = dealt(cast), browser.page(cast[0])
    page.add_init_script("Object.defineProperty(Navigator.prototype, 'onLine', {get: () => false})")
    page.goto(room.get_absolute_url())
    connected(page).evaluate("dispatchEvent(new Event('offline'))")
    click_action(connected(page), "call:S")


def test_leaving_on_a_slow_line_ends_at_home_without_beforeunload(browser, cast):
    room, page = lobby(cast, locked=True), browser.page(cast[1])
    page.add_init_script("addEventListener('beforeunload', event => event.stopImmediatePropagation(), true)")

    def slowly(route):
        answer = route.fetch(max_redirects=0)
        time.sleep(1.5)
        route.fulfill(response=answer)

    page.route("**/leave/", slowly)
    page.goto(room.get_absolute_url())
    press(connected(page), "Menu, scores and rules")
    page.get_by_text("Leave the room…").click()
    press(page, "Leave the room")
    expect(page.get_by_role("button", name="Play vs computer")).to_be_visible()


def test_times_are_in_the_readers_zone(browser, cast):
    room, sydney = dealt(cast), {"timezone_id": "Australia/Sydney"}
    Match.objects.filter(pk=room.match_id).update(began_at=datetime(2026, 12, 25, 17, tzinfo=UTC))
    page = browser.page(cast[0], room.match.get_absolute_url(), **sydney)
    expect(page.locator("main")).to_contain_text("26 December 2026")

    table = browser.at_table(cast[0], room, **sydney)
    staff = browser.page(moderator("timekeeper"), f"/admin/do/mute/{cast[0].pk}/")
    staff.fill("[name=reason]", "Hush")
    press(staff, "Mute")
    ends = cast[0].sanctions.get().until.astimezone(ZoneInfo("Australia/Sydney")).strftime("%H:%M")
    expect(table.locator("#word")).to_contain_text(ends)
    table.get_by_role("button", name="Good game").click()
    expect(table.locator("#notice")).to_contain_text(ends)


def test_a_replay_says_when_a_step_fails_and_copies_the_link_to_a_moment(browser, cast):
    path = f"/matches/{from_example(cast, 'teharvi', stop=99)[0].match_id}/rounds/1/"
    page = browser.page(cast[0], path, permissions=["clipboard-read", "clipboard-write"])
    page.context.set_offline(True)
    page.click("#forward")
    expect(page.get_by_text("could not be loaded")).to_be_visible()
    page.context.set_offline(False)
    page.click("#forward")
    expect(page.get_by_text("could not be loaded")).to_be_hidden()
    page.get_by_label("Seats and rounds").click()
    press(page, "Copy")
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    assert page.evaluate("navigator.clipboard.readText()") == f"{browser.site.url}{path}?step=1&seat=0"


def test_switching_language_keeps_a_search_and_devanagari_is_fetched_only_when_needed(browser):
    page, fonts = browser.page(), []
    page.on("request", lambda request: "devanagari/" in request.url and fonts.append(request.url.split("/")[-1]))
    page.goto("/", wait_until="networkidle")
    assert fonts == ["language-name.woff2"]
    page.goto("/glossary/")
    page.get_by_role("searchbox").fill("toss")
    page.wait_for_url("**/?q=toss")
    press(page, "हिन्दी")
    expect(page.locator("html")).to_have_attribute("lang", "hi")
    expect(page.get_by_role("searchbox")).to_have_value("toss")
    assert page.evaluate("document.fonts.load('1em Devanagari', 'रंग').then(faces => faces.length)") == 1


def test_a_browser_that_cannot_draw_the_table_is_told(browser):
    page = browser.page(path="/")
    expect(page.get_by_text("too old")).to_be_hidden()
    # To an old browser, `translate` is a property that it has never heard of.
    page.route(
        "**/*.css",
        lambda route: route.fulfill(
            content_type="text/css", body=route.fetch().text().replace("translate:", "unknown:")
        ),
    )
    page.reload()
    expect(page.get_by_text("too old")).to_be_visible()


def test_the_queue_keeps_the_screen_awake(browser, site):
    page = browser.page(account("sleepless"))
    page.add_init_script("navigator.wakeLock.request = async kind => (window.locked = kind)")
    page.goto("/ranked/")
    press(page, "Find a table")
    page.wait_for_selector("#searching")
    page.wait_for_load_state()
    assert page.evaluate("window.locked") == "screen"


@pytest.mark.parametrize("target", [1, 50])
def test_a_results_buttons_stay_under_the_finger_when_its_details_arrive(browser, cast, target):
    room, _ = from_example(cast, "blind-call", stop=99, target=target)
    page = browser.page(cast[0], **PHONE)
    page.route("**/scores/", lambda route: route.abort())
    page.goto(room.get_absolute_url())
    expect(connected(page).locator("#next")).to_be_visible()
    before = page.locator("#next").bounding_box()["y"]
    page.unroute_all()
    page.evaluate("htmx.trigger(document.body, 'connected')")
    expect(page.locator("#details .more")).to_be_visible()
    assert page.locator("#next").bounding_box()["y"] == pytest.approx(before, abs=8)


def test_the_deal_check_takes_no_tap_until_its_script_has_come(browser, cast):
    room, _ = from_example(cast, "blind-call", stop=99, target=1)
    page = browser.page(cast[0])
    page.route("**/verify.js", lambda route: route.abort())
    page.goto(room.match.get_absolute_url())
    expect(page.get_by_role("button", name="Check these deals")).to_be_disabled()
