from datetime import timedelta

from django.utils import timezone
from playwright.sync_api import expect

from games.models import Club, Connection, Room, Ticket
from games.ranked import queueing
from games.room_base.tidying import tidy
from tests.browser.test_ranked import queue_up
from tests.support.browser import (
    PHONE,
    choose_rules,
    click_action,
    connected,
    in_phase,
    play_until,
    press,
    serious_violations,
)
from tests.support.site import eventually
from tests.support.tables import account, dealt, from_example, look


def row(page, table, name):
    return page.locator(f"#{table} tr", has_text=name).locator("td")


def score_a_karachi_match(browser, page):
    page.get_by_role("link", name="Score a game with real cards").click()
    for seat, name in enumerate(("alia", "Nani", "Chand", "Dua")):
        page.fill(f"[name=name{seat}]", name)
    choose_rules(page, "karachi")
    page.get_by_role("radio", name="Full, to 52").check()
    press(page, "Start scoring")
    follower = browser.page(path=page.url)
    page.click("[value='1 round']")
    expect(follower.locator("#next-deal")).to_contain_text("alia deals, and Nani calls.")
    assert serious_violations(page) == []

    # A pause between taps, since a second one within 0.6 s is taken for a slip.
    page.context.set_offline(True)
    for what in ("undo", *["0 court"] * 4):
        page.wait_for_timeout(650)
        page.click(f"[value='{what}']")
    expect(page.locator("#unsent")).to_contain_text("5")
    page.context.set_offline(False)
    page.reload()
    expect(follower.locator(".rounds tbody tr")).to_have_count(4)
    expect(page.locator("#next-deal")).to_contain_text("won the match")


def test_four_friends_become_a_club_and_its_ledger_outlasts_the_room(browser, site, cast):
    room, left = from_example(cast, "karachi-court", stop=-1, target=1)
    pages = [browser.at_table(user, room) for user in cast]
    click_action(pages[look(room).turn.number], left[0])
    in_phase(pages[0], "match-over")
    press(pages[0], "Make us a club")
    link = pages[0].locator(".share input").input_value()
    assert link in pages[0].get_by_role("link", name="Call the others").evaluate("a => decodeURIComponent(a.href)")
    for page in pages[1:]:
        page.locator("#word").get_by_role("link", name="Go there").click()
        press(page, "Join the club")
        expect(page.get_by_role("link", name="Ledger")).to_be_visible()
    for page in pages:
        page.goto("about:blank")
    eventually(lambda: not Connection.objects.exists())
    tidy(timezone.now() + timedelta(days=2))
    assert not Room.objects.exists()
    site.kill()
    site.start()

    for page in reversed(pages):
        page.goto(link)
        press(page, "Take my seat")
        connected(page)
    assert [seat.user for seat in look(Club.objects.get().rooms.get()).seats] == cast
    press(pages[3], "Start the match")
    play_until("match-over", *pages)
    page = pages[0]
    page.get_by_role("link", name="The club's ledger").click()
    expect(page.locator(".results li")).to_have_count(2)
    expect(page.locator(".last-court")).to_be_visible()
    assert serious_violations(page) == []

    page.goto(link)
    assert serious_violations(page) == []
    score_a_karachi_match(browser, page)
    page.get_by_role("link", name="Change").click()
    press(page, "Enter it in the ledger")
    expect(page.locator(".results li")).to_have_count(3)
    expect(page.locator(".results li").first).to_contain_text("Real cards")
    expect(row(page, "by-player", "Nani")).to_have_text(["–", "0–1 0%", "0–4", "0–4"])


def test_a_stranger_drops_in_at_an_open_table(browser, cast):
    room = dealt([cast[0]], caller=0)
    host = browser.at_table(cast[0], room)
    press(host, "Menu, scores and rules")
    press(host, "Open to anyone")
    stranger = browser.page(**PHONE)
    eventually(lambda: stranger.goto("/") and stranger.get_by_text("Playing now: 1").count())
    expect(stranger.locator(".counts")).to_contain_text("Playing now: 1")
    assert serious_violations(stranger) == []

    press(stranger, "Play online")

    connected(stranger).wait_for_selector("#hand button")
    expect(host.get_by_text("A visitor has taken a seat")).to_be_attached()


def test_a_queued_player_is_called_out_of_a_solo_game_which_waits_for_them(browser):
    page = queue_up(browser, "Esha")
    press(page, "Play vs computer")
    play_until("playing", connected(page))
    solo, address = Room.objects.get(kind="solo"), page.url
    expect(page.locator("#queue-strip")).to_contain_text("Finding you a ranked table")
    others = [account(handle) for handle in ("Alia", "Bilal", "Chand")]
    for user in others:
        queueing.join(user, "classic")
    proposal = eventually(lambda: Ticket.objects.exclude(proposal=None).first()).proposal_id
    for user in others:
        queueing.confirm(user, proposal)

    page.get_by_role("button", name="I'm ready").click()

    page.wait_for_url(f"**/t/{eventually(Room.objects.filter(kind='ranked').first).code}/")
    page.goto(address)
    connected(page).wait_for_selector("#hand button")
    assert look(solo).running and not any(seat.computer_plays for seat in look(solo).player_seats)
