import json
import subprocess

import pytest
from playwright.sync_api import expect

from games.display.cards import card_name
from games.models import Room
from tests.support.browser import (
    PHONE,
    click_action,
    connected,
    fits_the_screen,
    hurry_until,
    in_phase,
    phase,
    play_until,
    press,
    serious_violations,
)
from tests.support.site import PROGRAMS
from tests.support.tables import ONE_ROUND, TWO_WINS, look, solo

pytestmark = pytest.mark.shared_site


def seen(page):
    return (
        phase(page),
        page.get_attribute("#table", "data-seq"),
        page.locator("#hand button").evaluate_all("cards => cards.map(card => card.value)"),
    )


def test_a_visitor_plays_a_whole_match_by_clicking(browser, tmp_path):
    page = browser.page(path="/")
    press(page, "Play vs computer")
    expect(page.locator("#hand button")).to_have_count(5)
    click_action(page, "call:H")
    expect(page.locator("#hand button:enabled")).to_have_count(13)
    play_until("round-over", page)
    expect(page.locator(".sheet .rounds tbody tr")).to_have_count(1)
    left = look(Room.objects.latest("pk")).round.hand(0)
    expect(page.locator(".sheet .unplayed [data-card]")).to_have_count(4 * len(left))

    play_until("match-over", page)

    expect(page.locator("#result")).to_contain_text("won the match")
    record = page.request.get(page.get_by_role("link", name="Record").get_attribute("href")).json()
    (tmp_path / "record.json").write_text(json.dumps(record))
    report = json.loads(subprocess.check_output([PROGRAMS / "courtpiece", "check_record", tmp_path / "record.json"]))
    assert max(report["score"]) >= 5
    assert [len(salt) for salt in record["shuffle"]["salts"]] == [32, 0, 0, 0]
    press(page, "Play again")
    in_phase(page, "calling")


def test_a_reload_resumes_every_phase_and_each_is_accessible(browser, cast):
    page = browser.at_table(cast[0], solo(cast[0], TWO_WINS))
    for wanted in ("calling", "playing", "round-over", "match-over"):
        hurry_until(wanted, page)
        before = seen(page)
        page.reload()
        assert seen(connected(page)) == before
        if wanted.endswith("over"):
            page.click(".sheet .more > summary")
            expect(page.locator(".sheet .rounds")).to_be_visible()
        assert serious_violations(page) == []


def test_after_kill_9_and_a_restart_the_open_page_carries_on(browser, site, cast):
    room = solo(cast[0], ONE_ROUND)
    page = browser.at_table(cast[0], room)
    click_action(page, "call:S")
    click_action(page, page.locator("#hand button").first.get_attribute("value"))
    site.kill()
    played = look(room).round.board.actions
    expect(page.get_by_text("Connection lost")).to_be_visible()

    site.start()

    connected(page)
    expect(page.get_by_text("Connection lost")).to_be_hidden()
    hurry_until("match-over", page)
    assert look(room).round.board.actions[: len(played)] == played


def test_on_touch_the_first_tap_lifts_a_card_unless_that_is_turned_off(browser, cast):
    room = solo(cast[0], rounds=[(None, ["call:S"])])
    page = browser.at_table(cast[0], room, **PHONE)
    first, second = page.locator("#hand button").nth(0), page.locator("#hand button").nth(1)
    first.tap(), second.tap()
    expect(page.locator(".lifted")).to_have_attribute("value", second.get_attribute("value"))
    assert look(room).match.seq == 2

    press(page, "Menu, scores and rules")
    with page.expect_response("**/preferences/"):
        page.get_by_label("Tap once to lift").uncheck()
    page.reload()
    connected(page).locator("#hand button").first.tap()
    expect(page.locator("#hand button")).to_have_count(12)


def test_a_double_click_plays_one_card(browser, cast):
    room = solo(cast[0], rounds=[(None, ["call:S"])])
    page = browser.at_table(cast[0], room)
    page.locator("#hand button").first.evaluate("card => { card.click(); card.click(); card.nextSibling.click() }")
    page.wait_for_selector("#table[data-mine]:not([data-seq='2'])")
    assert len(look(room).round.hand(0)) == 12


def test_a_round_can_be_played_by_keyboard_alone(browser, cast):
    page = browser.at_table(cast[0], solo(cast[0]))
    for _control in range(6):
        if not page.locator(".call:focus").count():
            page.keyboard.press("Tab")
    while phase(page) != "round-over":
        seq = page.get_attribute("#table", "data-seq")
        page.keyboard.press("ArrowRight"), page.keyboard.press("Enter")
        page.wait_for_selector(f"#table:not([data-seq='{seq}']):is([data-mine], [data-phase=round-over])")
    expect(page.locator("#say")).to_contain_text("won the trick")
    expect(page.get_by_role("button", name="Continue")).to_be_focused()
    page.keyboard.press("Enter")
    page.wait_for_selector("#table:not([data-phase=round-over])")


def test_each_card_in_the_hand_has_its_name_and_the_list_of_names_stays_out_of_sight(browser, cast):
    room = solo(cast[0])
    page = browser.at_table(cast[0], room)
    click_action(page, "call:S")
    for card in look(room).round.hand(0):
        button = page.get_by_role("group", name="Your hand").get_by_role("button", name=card_name(card), exact=True)
        expect(button).to_have_attribute("value", card)
    expect(page.locator("#names")).to_be_hidden()


def test_the_cards_take_their_table_names_as_soon_as_that_is_chosen(browser, cast):
    page = browser.at_table(cast[0], solo(cast[0], caller=0, rounds=[(None, ["call:S"])]))
    press(page, "Menu, scores and rules")
    page.get_by_label("Card names as at the table").check()
    expect(page.locator("#trump")).to_contain_text("hukam", ignore_case=True)
    expect(page.locator("#nAS")).to_have_text("hukam ka ikka")


def test_a_match_is_given_up_from_the_home_page_after_a_warning(browser, cast):
    room = solo(cast[0])
    page = browser.page(cast[0], "/", **PHONE)
    page.get_by_label("Give up…").tap()
    expect(page.get_by_text("The match will count as lost.")).to_be_in_viewport(ratio=1)
    assert look(room).running
    press(page, "Give up")
    expect(page.locator("[data-room]")).to_have_count(0)
    assert look(room).match.winner == 1


@pytest.mark.parametrize("size", [(360, 640), (320, 568), (640, 360), (768, 1024), (1280, 800)])
def test_the_table_fits_the_screen(browser, cast, size):
    page = browser.at_table(cast[0], solo(cast[0]), viewport={"width": size[0], "height": size[1]})
    assert fits_the_screen(page)
    click_action(page, "call:S")
    page.wait_for_timeout(100)
    assert fits_the_screen(page)


def test_a_first_visit_to_a_table_is_light_and_asks_no_other_host(browser, site):
    page, requests = browser.page(), []
    page.on("requestfinished", lambda request: requests.append(request))
    page.goto("/")
    press(page, "Play vs computer")
    in_phase(page, "calling")
    page.wait_for_load_state("networkidle")
    assert all(request.url.startswith(site.url) for request in requests)
    sizes = [request.sizes()["responseBodySize"] for request in requests if "/figures/" not in request.url]
    assert 50_000 < sum(sizes) < 250_000
