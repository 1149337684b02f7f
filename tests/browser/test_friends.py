import re

import pytest
from playwright.sync_api import expect

from games.models import Room
from tests.support.browser import (
    PHONE,
    choose_rules,
    click_action,
    connected,
    hurry_until,
    in_phase,
    play_until,
    press,
    serious_violations,
)
from tests.support.sockets import Socket
from tests.support.tables import ONE_ROUND, TWO_WINS, dealt, guest, lobby, look

pytestmark = pytest.mark.shared_site
URDU = "عالیہ"


def sit_down(page, name, button="Take a seat"):
    page.get_by_label("Your name").fill(name)
    press(page, button)
    return page


def choose(page, name, choice):
    page.get_by_label(f"Choices for {name}").locator("visible=true").click()
    press(page, choice)


def say(page, words):
    page.get_by_label("Your message").fill(words)
    page.keyboard.press("Enter")


@pytest.mark.servers
def test_four_friends_join_by_link_and_code_change_seats_chat_and_finish_a_match(browser):
    host = browser.page(path="/", host="rung.test")
    press(host, "Invite friends")
    connected(sit_down(host, "Alia", "Open a room"))
    host.get_by_role("link", name="Change").click()
    choose_rules(host, "house")
    host.locator("[name=target]").fill("1")
    press(host, "Save")
    room = Room.objects.latest("pk")
    press(connected(host), "Copy")
    expect(host.get_by_role("button", name="Copied")).to_be_visible()
    host.get_by_label("Your message").focus()
    host.keyboard.press("Control+v")
    link = host.get_by_label("Your message").input_value()
    assert link == f"http://rung.test:{browser.site.port}/t/{room.code}/"

    phone = connected(sit_down(browser.page(path=link, **PHONE), "Bilal"))
    chand, dua = browser.page(path="/"), browser.page(path="/")
    for page, name, typed in (
        (chand, "Chand", f"{room.code[:3]}-{room.code[3:]}".lower()),
        (dua, URDU, link),
    ):
        page.get_by_label("Room code or link").fill(typed)
        press(page, "Join")
        connected(sit_down(page, name))
    assert host.get_by_label("Your message").input_value() == link, "an update wiped what was being typed"

    choose(host, "Bilal", "Swap with Chand")
    expect(phone.locator("#lobby [data-sitter='1']")).to_contain_text("Bilal")
    assert serious_violations(host) == []
    press(host, "Start the match")
    in_phase(phone, "calling")
    say(dua, "<b>salaam</b>")
    expect(phone.locator(".bubble")).to_have_text("<b>salaam</b>")
    press(phone, "Table talk")
    assert (
        phone.locator(".chat").bounding_box()["y"] + phone.locator(".chat").bounding_box()["height"]
        < phone.locator("#hand").bounding_box()["y"]
    )
    press(phone, "Shabash, partner!")
    press(phone, "Close")
    expect(host.locator("#talk li")).to_have_text([f"{URDU} <b>salaam</b>", "Bilal Shabash, partner!"])

    play_until("match-over", host, phone, chand, dua)

    assert all(look(room).match.salts)
    expect(phone.locator("#next")).to_contain_text("Matches won in this room")
    press(host, "Rematch")
    in_phase(dua, "calling")
    assert all(look(room).match.salts)


def test_two_people_and_two_computers_survive_going_offline_in_every_phase(browser, cast):
    room = lobby([cast[0], cast[1]], TWO_WINS)
    alia, bilal = (browser.at_table(user, room) for user in cast[:2])
    for wanted in ("waiting", "calling", "playing", "round-over", "match-over"):
        hurry_until(wanted, alia, bilal)
        bilal.context.set_offline(True)
        expect(bilal.get_by_text("Connection lost")).to_be_visible()
        say(alia, f"missed in {wanted}")
        bilal.context.set_offline(False)
        expect(bilal.locator("#talk")).to_contain_text(f"missed in {wanted}")
        expect(bilal.get_by_text("Connection lost")).to_be_hidden()
        if wanted == "waiting":
            press(alia, "Start the match")
            in_phase(alia, "calling"), in_phase(bilal, "calling")
    assert look(room).match.ending == "finished"


def test_a_move_made_offline_is_never_applied_to_a_later_position(browser, site, cast):
    room = dealt(cast, rounds=[(None, ["call:S"])])
    page = browser.at_table(cast[0], room)
    page.context.set_offline(True)
    expect(page.get_by_text("Connection lost")).to_be_visible()
    offline_card = page.locator("#hand button").last.get_attribute("value")
    page.locator("#hand button").last.click()
    other_device = Socket(site, room, cast[0]).ready()
    other_device.play(other_device.legal[0])
    while look(room).turn.number != 0:
        socket = Socket(site, room, cast[look(room).turn.number]).ready()
        socket.play(socket.legal[0])

    page.context.set_offline(False)

    page.wait_for_selector(f"#table[data-connected][data-mine][data-seq='{look(room).match.seq}']")
    assert offline_card in look(room).round.hand(0)
    assert len(look(room).round.hand(0)) == 12


def test_a_page_whose_socket_goes_silent_reconnects_by_itself(browser, cast):
    room, page, sockets = dealt(cast), browser.page(cast[0]), []

    def link(socket):
        socket.connect_to_server()
        sockets.append(socket)
        # The first connection delivers the table and then nothing, as when a phone changes network.
        if len(sockets) == 1:
            socket.on_message(lambda message: None)

    page.route_web_socket("**/ws/**", link)
    page.goto(room.get_absolute_url())
    connected(page).click("[value='call:S']")
    for _second in range(30):
        if len(sockets) > 1:
            break
        page.wait_for_timeout(1000)
    click_action(connected(page), "call:H")
    assert look(room).round.board.actions == ("call:H",)


def test_a_second_tab_shares_the_seat(browser, cast):
    room = dealt(cast)
    first = browser.at_table(cast[0], room)
    second = first.context.new_page()
    second.goto(room.get_absolute_url())
    click_action(connected(second), "call:D")
    expect(first.locator("#hand button:enabled")).to_have_count(13)


def test_the_clock_counts_down_and_a_held_seat_is_labelled_until_its_owner_is_back(browser, cast):
    room = dealt(cast, clock=60)
    alia, bilal = (browser.at_table(user, room) for user in cast[:2])
    expect(bilal.locator("#turn3 .clock")).to_have_text(re.compile(r"^[45]\d$"))
    press(bilal, "Menu, scores and rules")
    press(bilal, "Pause for tea")
    expect(alia.locator("#status")).to_have_text("Paused for tea")
    expect(alia.locator(".call")).to_have_count(0)
    press(alia, "Play on")

    press(alia, "Menu, scores and rules")
    choose(alia, "Bilal", "Let the computer play until they are back")
    expect(alia.locator("#seat1")).to_contain_text("Computer plays")
    press(bilal, "I'm back")
    expect(alia.locator("#seat1")).not_to_contain_text("Computer plays")


def test_a_late_friend_is_let_in_and_a_watcher_sees_no_hand(browser, cast):
    room = dealt(cast[:1], ONE_ROUND)
    host = browser.at_table(cast[0], room)
    late = sit_down(browser.page(path=room.get_absolute_url()), "Esha", "Ask for a seat")
    press(host, "Seat in place of Myna")
    expect(connected(late).locator("#hand button")).to_have_count(5)

    press(host, "Menu, scores and rules")
    press(host, "Allow watchers")
    expect(host.get_by_role("button", name="Stop watchers")).to_be_visible()
    watcher = connected(sit_down(browser.page(path=room.get_absolute_url()), "Farid", "Just watch"))
    expect(watcher.locator("[data-card]")).to_have_count(0)
    choose(host, "Esha", "Remove from the room")
    expect(late.get_by_text("You were removed from this room.")).to_be_visible()


def test_a_guest_moves_to_another_browser_and_the_old_one_loses_the_seat(browser, cast):
    room = dealt(cast)
    old = browser.at_table(cast[0], room)
    tab = old.context.new_page()
    tab.goto(room.get_absolute_url())
    press(tab, "Menu, scores and rules")
    press(tab, "Move my seat to another browser")
    new = browser.page(path=tab.get_by_label("The link").input_value())
    press(new, "Move my seat here")
    click_action(connected(new), "call:C")
    expect(old.locator("#table")).to_have_count(0)


def test_leaving_the_room_leads_home(browser, cast):
    room = dealt(cast)
    page = browser.at_table(cast[1], room)
    press(page, "Menu, scores and rules")
    page.get_by_text("Leave the room…").click()
    press(page, "Leave the room")
    expect(page.get_by_role("button", name="Play vs computer")).to_be_visible()
    assert look(room).seats[1].user is None


def test_an_urdu_name_does_not_scramble_the_line_around_it(browser, cast):
    room = dealt([guest(URDU + " 2"), cast[1]], rounds=[(None, ["call:S"])])
    page = browser.at_table(cast[1], room)
    for line in ("#news", "#status"):
        name_end, rest_start = page.locator(line).evaluate(
            """line => {
                const range = new Range();
                range.selectNode(line.lastChild);
                return [line.querySelector('bdi').getBoundingClientRect().right, range.getBoundingClientRect().left];
            }"""
        )
        assert abs(name_end - rest_start) < 1


def test_a_double_tap_takes_one_seat(browser, cast):
    room = lobby(cast[:1])
    page = browser.page(path=room.get_absolute_url())
    page.get_by_label("Your name").fill("Bilal")
    tap_twice = """button => new Promise(done => {
        const refused = [];
        addEventListener('submit', event => refused.push(event.defaultPrevented));
        button.click();
        button.click();
        done(refused);
    })"""
    assert page.get_by_role("button", name="Take a seat").evaluate(tap_twice) == [False, True]
    connected(page)
    assert len(look(room).people) == 2
