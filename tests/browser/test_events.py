"""Tournaments in Chromium."""

from datetime import timedelta

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from games.live.editing import editing
from games.models import Event, Room
from tests.support.browser import PHONE, connected, hurry, hurry_until, leave, press, serious_violations
from tests.support.events import NAMES, PAIRS, enter, event_of, room_of, seated, sheet_of, tables_of
from tests.support.site import eventually
from tests.support.sockets import Socket
from tests.support.tables import guest, look

pytestmark = pytest.mark.shared_site


def type_scores(desk, *scores):
    for first, second in scores:
        form = desk.locator("#tables form").first
        form.locator("[name=first]").fill(str(first))
        form.locator("[name=second]").fill(str(second))
        with desk.expect_navigation():
            form.get_by_role("button", name="Save").click()


def test_an_organiser_runs_a_swiss_of_seven_pasted_pairs_and_the_television_follows(browser):
    desk = browser.page(None, "/events/", **PHONE)
    desk.get_by_label("How many people are coming?").fill("14")
    press(desk, "Suggest a plan")
    desk.get_by_label("The tournament's name").fill("Hostel Cup")
    desk.check("[name=system][value=swiss]")
    desk.get_by_text("Rules and length").click()
    desk.get_by_label("Number of rounds").fill("2")
    desk.get_by_label("Deals in a match").select_option("2")
    assert serious_violations(desk) == []
    press(desk, "Next: the names")
    desk.get_by_label("The names").fill(
        "*Hostel Cup*\n\n" + "\n".join(f"{n}. {pair}" for n, pair in enumerate(PAIRS[:7], 1))
    )
    press(desk, "Read the list")
    expect(desk.get_by_text("This looks like a title")).to_be_visible()
    assert serious_violations(desk) == []
    press(desk, "Add these names")
    press(desk, "Make the draw and begin")
    event = Event.objects.get(name="Hostel Cup")
    television = browser.page(None, f"/events/{event.pk}/screen/", viewport={"width": 1280, "height": 720})
    expect(television.locator("#standings tbody tr")).to_have_count(7)
    assert serious_violations(desk) == serious_violations(television) == []
    type_scores(desk, (2, 0), (1, 1))

    printed = desk.context.new_page()
    printed.goto(f"/events/{event.pk}/print/")
    player = browser.page(None, printed.locator(".table-cards a").nth(2).get_attribute("href"), **PHONE)
    assert serious_violations(player) == []
    press(player, "Score it deal by deal")
    for number in (1, 2):
        # The pad takes a quick second tap for a slip of the finger.
        player.wait_for_timeout(800)
        player.click("[value='1 round']")
        expect(player.locator("#so-far tbody tr")).to_have_count(number)
    expect(television.locator("#tables li").nth(2).locator(".won b")).to_have_text("2")

    press(desk, "Pair the next round now")
    expect(television.get_by_text("Round 2 of 2")).to_be_visible()
    paired = television.inner_text("#tables")
    desk.get_by_role("link", name="Round 1").click()
    corrected = desk.locator(".fixtures .side span").nth(1).inner_text()
    desk.get_by_role("link", name="Change").first.click()
    desk.fill("[name=first]", "0"), desk.fill("[name=second]", "9")
    press(desk, "Save")
    expect(television.locator("#standings tr", has_text=corrected)).to_contain_text("+9")
    assert television.inner_text("#tables") == paired
    type_scores(desk, (2, 0), (2, 0), (0, 2))
    press(desk, "Finish, and show the winners")
    expect(television.locator(".winners .first").first).to_be_visible()
    player.goto(event.get_absolute_url())
    assert serious_violations(player) == []


def at_their_tables(event, pages, number):
    """Waits until each of those who have a table in this round has been taken to it."""
    eventually(lambda: event.rounds.count() == number and all(each.match_id for each in tables_of(event)), 180)
    found = []
    for table in tables_of(event):
        for page in filter(None, map(pages.get, seated(table))):
            page.wait_for_url(f"**/t/{room_of(table).code}/")
            found.append(connected(page))
    return found


def play_to_the_end(pages):
    """The pages then go on by themselves, so this watches the matches."""
    rooms = Room.objects.filter(code__in={page.url.split("/")[-2] for page in pages})
    hurry("match-over", *pages)
    eventually(lambda: not rooms.filter(match__ended_at=None).exists(), 180)


@pytest.mark.timeout(400)
def test_eight_people_play_shared_deals_with_a_no_show_and_a_restart(browser, site):
    people = [guest(name) for name in NAMES[:10]]
    event = event_of(people[0], "swiss", "online", deals=1, length=2, shared_deals="on")
    for one, other in zip(people[::2], people[1::2], strict=True):
        enter(event, one, partner=other)
    # The ninth and tenth never come, and computers would leave no bye to chance.
    Event.objects.filter(pk=event.pk).update(with_computers=True)
    paths = ["/", "/rules/", "/friends/", *[event.get_absolute_url()] * 4]
    pages = {user: browser.page(user, path) for user, path in zip(people[1:8], paths, strict=True)}
    pages[people[0]] = desk = browser.page(people[0], f"/events/{event.pk}/desk/", **PHONE)
    press(desk, "Make the draw and begin")
    at_their_tables(event, pages, 1)
    [missed] = [table for table in tables_of(event) if people[8] in seated(table)]
    playing = [table for table in tables_of(event) if table != missed]
    groups = [[pages[user] for user in seated(table) if user] for table in playing]

    hurry_until("playing", *groups[1])
    play_to_the_end(groups[0])
    secret = room_of(playing[0]).match.secret
    for user in (seated(playing[1])[0] or seated(playing[1])[1], people[8], None):
        socket = Socket(site, room_of(playing[0]), user)
        assert socket.close_code() and not any("data-card" in each or secret in each for each in socket.messages)
    for page in groups[0]:
        page.wait_for_url(f"**{event.get_absolute_url()}")
        expect(page.locator("#tables")).to_contain_text("Deal 1 of 1")
    site.kill()
    played = look(room_of(playing[1])).round.board.actions
    site.start()
    play_to_the_end(groups[1])
    assert look(room_of(playing[1])).round.board.actions[: len(played)] == played

    let_the_grace_run_out(missed)
    play_to_the_end(at_their_tables(event, pages, 2))
    eventually(lambda: sheet_of(event).event.ended_at)
    assert [each.forfeit != frozenset() for each in sheet_of(event).results.tables].count(True) == 1
    assert not any(people[8] in seated(table) for table in tables_of(event))
    desk.goto(event.get_absolute_url())
    expect(desk.locator(".winners .first").first).to_be_visible()
    desk.get_by_role("link", name="Round 1").click()
    desk.get_by_role("link", name="Deal 1").click()
    expect(desk.get_by_role("link", name="Replay")).to_have_count(2)
    press(desk, "Check these deals")
    expect(desk.locator("[data-finding='decks pass']")).to_be_visible()
    assert desk.get_attribute("#check", "data-verdict") != "fail" and serious_violations(desk) == []


def let_the_grace_run_out(fixture):
    with editing(room_of(fixture).pk) as table:
        long_ago = table.now - timedelta(minutes=3)
        table.match.resumed_at = long_ago
        for seat in table.player_seats:
            if not table.is_online(seat):
                seat.held_since = long_ago


@pytest.mark.timeout(400)
def test_five_people_play_a_drive(browser):
    host = guest("Host")
    event = event_of(host, "drive", "online", deals=1, length=5)
    desk, pages = browser.page(host, f"/events/{event.pk}/desk/"), {}
    for name in NAMES[:5]:
        page = browser.page(None, desk.get_by_label("The link").input_value(), **PHONE)
        page.get_by_label("Your name").fill(name)
        press(page, "Enter the tournament")
        expect(page.get_by_text("You are checked in.")).to_be_visible()
        pages[event.players.get(user__display_name=name).user] = page
    assert serious_violations(page) == []
    expect(desk.get_by_text("Entered so far (5)")).to_be_visible()
    press(desk, "Make the draw and begin")
    leave(desk)
    partners = set()
    for number in range(1, 6):
        playing = at_their_tables(event, pages, number)
        seats = seated(tables_of(event)[0])
        partners |= {frozenset(seats[::2]), frozenset(seats[1::2])}
        play_to_the_end(playing)
    assert len(partners) == 10
    expect(playing[0].locator(".winners")).to_be_visible()
    expect(playing[0].locator(".own-row")).to_contain_text(seats[0].name)


def test_a_table_goes_on_to_the_standings_only_when_the_site_can_be_reached(browser, cast):
    event = event_of(cast[0], "drive", "online", deals=1, length=1)
    for user in cast:
        enter(event, user)
    desk = browser.page(cast[0], f"/events/{event.pk}/desk/")
    press(desk, "Make the draw and begin")
    [page] = at_their_tables(event, {cast[0]: desk}, 1)
    page.clock.install()
    page.clock.pause_at(timezone.now() + timedelta(minutes=1))
    let_the_grace_run_out(tables_of(event)[0])
    expect(page.locator("#table")).to_have_attribute("data-phase", "match-over")
    onward = page.get_by_role("link", name="Tables and standings").locator("visible=true")
    expect(onward).to_have_attribute("href", event.get_absolute_url())
    onward.click(trial=True)
    page.context.set_offline(True)
    expect(page.locator("#table")).not_to_have_attribute("data-connected", "")
    page.clock.run_for(9000)
    page.context.set_offline(False)
    page.clock.resume()
    page.wait_for_url(f"**{event.get_absolute_url()}")
    expect(page.locator("#tables")).to_be_visible()
