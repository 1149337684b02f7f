"""A claim, a card chosen before one's turn, the menu's short cuts, and the screen staying awake."""

import pytest
from playwright.sync_api import expect

from games.models import Kind
from games.rules.cards import of_suit
from tests.support.browser import PHONE, connected, fits_the_screen, in_phase, press, serious_violations
from tests.support.claims import SEVEN_SURE, deck_with
from tests.support.sockets import Socket
from tests.support.tables import dealt, look

pytestmark = pytest.mark.shared_site
# Like Safari, it refuses until the page has been tapped.
WAKE_LOCK = """window.locks = 0;
    addEventListener('pointerup', () => window.tapped = true, true);
    navigator.wakeLock.request = async () => {
        if (!window.tapped) throw new DOMException('', 'NotAllowedError');
        locks++;
        return new EventTarget();
    }"""


def on_lead(people, **columns):
    return dealt(people, caller=0, rounds=[(deck_with(SEVEN_SURE), ["call:S"])], **columns)


def tap_corner(page, card):
    box = page.locator(f"#h{card}").bounding_box()
    page.touchscreen.tap(box["x"] + 12, box["y"] + 22)


def test_a_claim_by_keyboard_is_shown_to_the_others_with_the_hand(browser, cast):
    room = on_lead(cast)
    claimant, other = browser.at_table(cast[0], room, **PHONE), browser.at_table(cast[1], room)
    assert fits_the_screen(claimant)
    claimant.keyboard.press("ArrowLeft")
    expect(claimant.get_by_role("button", name="Claim the rest")).to_be_focused()
    claimant.keyboard.press("Enter")

    expect(other.locator("#playout")).to_have_text("Alia claimed the rest.")
    expect(other.locator("#playout [data-card]:visible")).to_have_count(13)
    expect(other.locator("#say")).to_contain_text("Alia claimed the rest.")
    assert serious_violations(other) == []


def test_a_chosen_card_is_played_only_if_it_turns_out_legal(browser, site, cast):
    room = on_lead(cast)
    hand = look(room).round.hand(1)
    heart, spade = of_suit(hand, "H")[0], of_suit(hand, "S")[0]
    page, sockets = browser.at_table(cast[1], room, **PHONE), {}

    def play_for(seat, card=None):
        socket = sockets[seat] = sockets.get(seat) or Socket(site, room, cast[seat]).ready()
        socket.until(lambda socket: socket.legal)
        socket.play(card or socket.legal[0])

    tap_corner(page, heart)
    tap_corner(page, heart)
    expect(page.locator("#hand [data-chosen]")).to_have_attribute("value", heart)
    expect(page.locator("#hand button:enabled")).to_have_count(0)
    play_for(0, "AS")
    expect(page.locator("#notice")).to_contain_text("You cannot play the")
    expect(page.locator("#hand [data-chosen]")).to_have_count(0)
    assert look(room).round.board.cards == ("AS",)

    page.locator(f"#h{spade}").tap()
    page.locator(f"#h{spade}").tap()
    expect(page.locator(f"#h{spade}")).to_have_count(0)
    for _card in range(12):
        page.keyboard.press("ArrowRight")
        if page.locator(f"#h{heart}.pointed").count():
            break
    page.keyboard.press("Enter")
    play_for(2)
    play_for(3)
    play_for(0, "2H")
    expect(page.locator(f"#h{heart}")).to_have_count(0)
    assert look(room).round.board.cards == ("2H", heart)


def test_the_menu_sets_a_level_and_finishes_the_round_and_a_tap_keeps_the_screen_on(browser, cast):
    room, page = on_lead(cast[:1], kind=Kind.SOLO), browser.page(cast[0], **PHONE)
    page.add_init_script(WAKE_LOCK)
    page.goto(room.get_absolute_url())
    assert connected(page).evaluate("locks") == 0
    press(page, "Menu, scores and rules")
    easy = page.get_by_role("group", name="Your opponents' level").get_by_role("button", name="Easy")
    easy.press("Enter")
    expect(easy).to_have_attribute("aria-pressed", "true")
    expect(easy).to_be_focused()
    expect(page.locator("#seat1")).to_contain_text("Easy")
    expect(page.locator("#seat2")).to_contain_text("Smart")
    assert serious_violations(page) == []

    press(page, "Finish this round for me")
    in_phase(page, "round-over")
    expect(page.locator("#playout")).to_contain_text("The computer finished this round")
    assert page.evaluate("locks") == 1
