from dataclasses import replace

import pytest
from playwright.sync_api import expect

from games.rules import PRESETS
from tests.support.browser import PHONE, fits_the_screen, hurry_until, serious_violations
from tests.support.tables import from_example, solo

pytestmark = pytest.mark.shared_site
PARTS = ["trump", "tally", "centre", "pile", "last", "news", "seat0", "seat1", "seat2", "seat3", "stack0", "stack1"]
READ = """parts => [
    ...parts.map(id => document.getElementById(id)).map(part => [
        part.textContent, ...[...part.querySelectorAll('[data-card]')].map(card => card.dataset.card + card.className)
    ]),
    [...document.querySelectorAll('#hand [data-card]')].map(card => card.dataset.card),
]"""


def at_step(page, step):
    page.wait_for_selector(f"#table[data-step='{step}']")


def test_a_replays_every_step_equals_what_the_table_showed(browser, cast):
    room = solo(cast[0], replace(PRESETS["double_sir"].rules, target=99), toss=True, caller=None)
    page = browser.page(cast[0])
    # Read after every message, since the computer's moves come quicker than a test can look.
    page.add_init_script(
        f"""window.shown = {{}};
        for (const event of ['DOMContentLoaded', 'htmx:wsAfterMessage'])
            addEventListener(event, () => shown[document.querySelector('#state i')?.dataset.seq] = ({READ})({PARTS}))"""
    )
    page.goto(room.get_absolute_url())
    hurry_until("round-over", page)
    shown = page.evaluate("shown")
    page.click(".sheet .more > summary")
    with page.expect_popup() as opened:
        page.locator(".sheet").get_by_label("Replay round 1").click()
    replay = opened.value

    steps = int(replay.get_attribute("#table", "data-steps"))
    compared = 0
    for step in range(steps + 1):
        at_step(replay, step)
        if live := shown.get(str(step + 1)):
            assert replay.evaluate(READ, PARTS) == live
            compared += 1
        replay.keyboard.press("ArrowRight")
    # The computer may have made its first moves before the page was open.
    assert compared >= steps - 4


@pytest.fixture
def path(cast, site):
    return f"/matches/{from_example(cast, 'teharvi', stop=99)[0].match_id}/rounds/1/"


def test_a_replay_steps_jumps_swipes_plays_by_itself_and_keeps_its_address(browser, path):
    page = browser.page(path=path, **PHONE)
    page.get_by_label("Next trick").tap()
    at_step(page, 5)
    page.get_by_role("link", name="All hands").tap()
    expect(page.locator(".hands [data-card]")).to_have_count(36)
    assert fits_the_screen(page)
    assert serious_violations(page) == []
    for name, x in (("touchstart", 300), ("touchend", 100)):
        touch = [{"identifier": 0, "clientX": x, "clientY": 300}]
        page.dispatch_event(".cloth", name, {"touches": touch, "changedTouches": touch})
    at_step(page, 6)
    page.locator("#jump").fill("30")
    at_step(page, 30)
    page.get_by_label("Play by itself").tap()
    at_step(page, 33)
    expect(page.locator("#status")).to_have_text("Win: Bilal and Dua")
    expect(page).to_have_url(browser.site.url + path + "?step=33&seat=0&hands=all")


def test_a_replay_works_without_scripts(browser, path):
    page = browser.page(path=path, java_script_enabled=False)
    page.get_by_label("Next card").click()
    expect(page.locator("#news")).to_contain_text("Bilal chose teharvi")
