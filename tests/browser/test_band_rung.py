import pytest
from playwright.sync_api import expect

from games.rules import PRESETS
from tests.support.browser import (
    PHONE,
    click_action,
    fits_the_screen,
    hurry_until,
    press,
    serious_violations,
)
from tests.support.tables import dealt, from_example, look

pytestmark = pytest.mark.shared_site
BAND_RUNG = PRESETS["band_rung"].rules


def test_two_people_play_a_round_and_only_the_caller_knows_the_rung(browser, cast):
    room = dealt(cast[:2], BAND_RUNG)
    caller, other = browser.at_table(cast[0], room, **PHONE), browser.at_table(cast[1], room)
    expect(caller.locator("#status")).to_have_text("Seal a card")
    card = look(room).round.hand(0)[0]
    for _tap in range(2):
        caller.locator(f"[value='seal:{card}']").tap()

    expect(other.locator("#news")).to_contain_text("Alia sealed a card")
    expect(other.locator("#trump")).to_have_text("Sealed")
    expect(other.locator("#trump [data-card], #hand .trump")).to_have_count(0)
    expect(caller.locator("#hand button")).to_have_count(12)
    expect(caller.locator("#trump [data-card]")).to_be_hidden()
    caller.locator("#trump summary").tap()
    expect(caller.locator(f"#trump [data-card='{card}']")).to_be_visible()
    assert serious_violations(caller) == []
    caller.locator("#trump summary").tap()

    hurry_until("round-over", caller, other)

    assert "open" in look(room).round.actions
    expect(other.locator("#trump [data-card]")).to_have_attribute("data-card", card)
    for page in (caller, other):
        assert len(page.evaluate("Object.values(JSON.parse(localStorage['courtpiece.deals']))[0].hands[1].cards")) == 38


def test_the_offer_the_opening_and_why_a_low_trump_won(browser, cast):
    whole, _ = from_example(cast, "band-low-trump-beats-one-thrown-before-the-opening", stop=99)
    room, actions = from_example(
        cast, "band-low-trump-beats-one-thrown-before-the-opening", stop=look(whole).round.actions.index("open")
    )
    page = browser.at_table(cast[look(room).turn.number], room, viewport=PHONE["viewport"])
    expect(page.locator("#news")).to_contain_text("you must play a trump")
    assert fits_the_screen(page)
    page.keyboard.press("ArrowLeft")
    expect(page.get_by_role("button", name="Open the rung")).to_be_focused()
    press(page, "Open the rung")
    expect(page.locator("#news")).to_contain_text("You opened: the rung is")
    expect(page.locator("#hand button:enabled:not(.trump)")).to_have_count(0)
    click_action(page, actions[1])
    expect(page.locator("#news")).to_contain_text("was thrown before that, so it does not cut.")


def test_a_replay_from_a_seat_keeps_that_seats_ignorance(browser, cast):
    room, _ = from_example(cast, "band-caller-discards-face-down", stop=99)
    round = look(room).round
    step, caller = round.board.actions.index("??") + 1, round.board.caller
    path = f"/matches/{room.match_id}/rounds/1/?step={step}"
    page = browser.page(path=f"{path}&seat={(caller + 2) % 4}")
    expect(page.locator("#centre [data-card='??']")).to_have_count(1)
    assert round.sealed not in page.locator("#trump").inner_html()
    for knowing in (f"seat={caller}", f"seat={(caller + 2) % 4}&hands=all"):
        page.goto(f"{path}&{knowing}")
        expect(page.locator("#centre .veiled")).to_have_attribute("data-card", round.face_down[0])
        expect(page.locator("#trump [data-card]")).to_have_attribute("data-card", round.sealed)
