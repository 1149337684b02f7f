"""What lies on the table, and how the hand behaves."""

from urllib.parse import unquote

import pytest
from playwright.sync_api import expect

from accounts.models import User
from games.rules import DECK, PRESETS
from tests.support.browser import PHONE, click_action, connected, in_phase, press, serious_violations
from tests.support.sockets import Socket
from tests.support.tables import dealt, from_example, lobby, look, solo

pytestmark = pytest.mark.shared_site
SLOTS = "cards => Object.fromEntries(cards.map(card => [card.value, [card.offsetLeft, card.offsetTop]]))"
SOUNDS = "window.tones = 0; OscillatorNode.prototype.start = () => tones++; OscillatorNode.prototype.stop = () => {}"


def play_for(site, room, cast, action=None):
    socket = Socket(site, room, cast[look(room).turn.number]).ready()
    socket.play(action or socket.legal[0])


def test_fans_shrink_and_the_pile_grows_and_goes_to_the_takers_stack(browser, site, cast):
    room, actions = from_example(cast, "double-last-trick-takes-the-pile", stop=1 + 4 * 3)
    page = browser.at_table(cast[0], room)
    expect(page.locator("#held3 i")).to_have_count(10)
    expect(page.locator("#pile .heap > *")).to_have_count(3)
    expect(page.locator(".seat:has(.taker)")).to_contain_text("Dua")

    play_for(site, room, cast, actions[0])
    expect(page.locator("#held3 i")).to_have_count(9)
    expect(page.locator("#held2 i")).to_have_count(10)
    for action in actions[1:4]:
        play_for(site, room, cast, action)

    expect(page.locator("#stack1 p > *")).to_have_count(4)
    expect(page.locator("#stack0 p > *")).to_have_count(0)
    expect(page.locator("#pile .heap.to3")).to_be_hidden()
    expect(page.locator(".taker")).to_have_count(0)


def test_on_a_phone_no_card_moves_when_others_are_played(browser, cast):
    page = browser.at_table(cast[0], solo(cast[0], rounds=[(None, ["call:S"])]), viewport=PHONE["viewport"])
    press(page, "No more tips")
    expect(page.locator(".tip")).to_have_count(0)
    slots = page.locator("#hand button").evaluate_all(SLOTS)
    assert len({top for _left, top in slots.values()}) == 2
    for _trick in range(6):
        click_action(page, page.locator("#hand button:enabled").first.get_attribute("value"))
        page.wait_for_selector("#table[data-mine]")
        assert page.locator("#hand button").evaluate_all(SLOTS).items() <= slots.items()


def test_cards_are_seen_to_be_dealt_unless_motion_is_reduced(browser, cast):
    for motion, flights in (("no-preference", 4 * 8), ("reduce", 0)):
        page = browser.at_table(cast[0], solo(cast[0]), reduced_motion=motion)
        page.evaluate("window.flights = 0; Element.prototype.animate = () => flights++; null")
        click_action(page, "call:S")
        assert page.evaluate("flights") == flights


def test_arrows_work_from_the_start_and_up_and_down_go_between_suits(browser, cast):
    page = browser.at_table(cast[0], solo(cast[0], rounds=[(None, ["call:S"])]))
    cards = page.locator("#hand button").evaluate_all("cards => cards.map(card => card.value)")
    firsts = [card for place, card in enumerate(cards) if place == 0 or card[1] != cards[place - 1][1]]
    visited = []
    for key in ("ArrowRight", "ArrowRight", "ArrowDown", "ArrowDown", "ArrowUp", "ArrowUp", "ArrowUp"):
        page.keyboard.press(key)
        visited.append(page.evaluate("document.activeElement.value"))
    assert visited == [cards[0], cards[1], firsts[1], firsts[2], firsts[1], firsts[0], firsts[-1]]


def test_a_hint_marks_its_card_in_the_hand(browser, cast):
    page = browser.at_table(cast[0], solo(cast[0], rounds=[(None, ["call:S"])]))
    press(page, "Hint")
    hinted = page.get_attribute(".hint [data-card]", "data-card")
    expect(page.locator("#hand .hinted")).to_have_attribute("value", hinted)
    click_action(page, hinted)
    expect(page.locator(".hinted")).to_have_count(0)


def forced_turn(cast):
    """The second seat will have one card of the suit that the first leads."""
    hands = [DECK[:13], DECK[13:26], DECK[26:39], DECK[39:]]
    hands[:2] = [(*hands[0][:-1], hands[1][-1]), (*hands[1][:-1], hands[0][-1])]
    deck = [card for part in (slice(5), slice(5, 9), slice(9, 13)) for hand in hands for card in hand[part]]
    return dealt(cast, rounds=[(" ".join(deck), ["call:S"])]), hands[0][0], hands[1][-1]


def test_a_forced_card_is_played_after_a_pause_like_a_choice_and_only_if_asked_for(browser, site, cast):
    for asked in (False, True):
        room, lead, forced = forced_turn(cast)
        User.objects.filter(pk=cast[1].pk).update(play_forced=asked)
        page = browser.page(cast[1])
        page.clock.install()
        page.goto(room.get_absolute_url())
        connected(page).clock.pause_at(page.evaluate("Date.now() / 1000") + 1)
        play_for(site, room, cast, lead)
        expect(page.locator("#hand button:enabled")).to_have_attribute("value", forced)
        page.clock.run_for(1000)
        expect(page.locator("#hand .sent")).to_have_count(0)
        assert look(room).turn.number == 1
        page.clock.run_for(2800)
        expect(page.locator("#hand button:not(.sent)")).to_have_count(12 if asked else 13)
    expect(page.locator("#hand button")).to_have_count(12)
    assert look(room).round.board.cards == (lead, forced)


def test_a_court_is_an_occasion_within_the_settings_and_the_result_can_be_shared(browser, site, cast):
    room, last = from_example(cast, "karachi-bavan", stop=-1, target=1)
    User.objects.filter(pk=cast[1].pk).update(sound=False)
    pages = []
    for user, motion in ((cast[0], "no-preference"), (cast[1], "reduce")):
        pages.append(page := browser.page(user, reduced_motion=motion))
        page.add_init_script(SOUNDS)
        page.goto(room.get_absolute_url())
        connected(page).click(".cloth")
        expect(page.get_by_role("button", name="sweets")).to_be_hidden()
    play_for(site, room, cast, last[0])

    loud, quiet = pages
    expect(loud.locator(".petals")).to_be_visible()
    expect(quiet.locator(".event")).to_be_visible()
    expect(quiet.locator(".petals")).to_be_hidden()
    assert loud.evaluate("tones") > 10
    assert quiet.evaluate("tones") == 0
    press(loud, "Kot! Who is buying the sweets?")
    expect(quiet.locator(".bubble")).to_contain_text("sweets")
    link = unquote(loud.get_by_role("link", name="Share the result on WhatsApp").get_attribute("href"))
    words = link.replace("\u2068", "").replace("\u2069", "")
    assert words.startswith("https://wa.me/?text=Rung: Alia and Chand beat Bilal and Dua, 52 to 0. http")
    assert words.endswith(f"/matches/{room.match_id}/")


def test_people_tap_a_free_seat_and_choose_a_picture_and_the_invitation_gives_way(browser, cast):
    room = lobby([cast[0], None, cast[2]], PRESETS["classic"].rules)
    host = browser.at_table(cast[0], room)
    late = browser.page(path=room.get_absolute_url(), **PHONE)
    late.get_by_label("Your name").fill("Esha")
    late.locator("[data-sitter='3']").tap()
    expect(host.locator("#lobby [data-sitter='3']")).to_contain_text("Esha")
    assert serious_violations(connected(late)) == []
    late.get_by_role("button", name="2 Sit here").tap()
    expect(host.locator("#lobby [data-sitter='1']")).to_contain_text("Esha")

    press(late, "Menu, scores and rules")
    for picture in ("Mango", "Tiger"):
        late.get_by_role("radio", name=picture).check()
        expect(host.locator(f"#lobby [data-sitter='1'] [href$='#{picture.lower()}']")).to_be_visible()
    assert serious_violations(late) == []

    expect(host.locator(".invitation")).to_be_visible()
    last = browser.page(cast[3], room.get_absolute_url())
    press(last, "Take a seat")
    expect(host.locator(".invitation")).to_be_hidden()
    press(host, "Start the match")
    in_phase(last, "calling")
    expect(host.locator("#seat1 [href$='#tiger']")).to_be_visible()
