import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE, press, serious_violations
from tests.support.staff import moderator
from tests.support.tables import dealt, lobby

pytestmark = pytest.mark.servers


def say(page, words):
    page.get_by_label("Your message").fill(words)
    page.keyboard.press("Enter")


def act(page, name, reason):
    page.get_by_role("link", name=name, exact=True).first.click()
    page.locator("[name=reason]").fill(reason)
    press(page, name)
    expect(page.locator(".messagelist")).to_contain_text(name)


def test_a_reported_message_is_removed_and_its_author_muted_then_banned_on_open_pages(browser, cast):
    room = dealt(cast)
    rude, reporter = browser.at_table(cast[1], room), browser.at_table(cast[0], room)
    reporter.evaluate("window.neverReloaded = true")
    staff = browser.page(moderator(), "/admin/games/case/", **PHONE)
    say(rude, "<b>you fools</b>")
    with reporter.context.expect_page() as opened:
        reporter.get_by_label("Report or block").click()
    press(opened.value, "Send the report")
    expect(opened.value.get_by_role("heading", name="Report sent")).to_be_visible()

    staff.get_by_role("link", name="Bilal").click()
    expect(staff.locator(".reported")).to_contain_text("<b>you fools</b>")
    assert serious_violations(staff) == []
    act(staff, "Remove message", "No insults")
    expect(reporter.locator("#talk")).not_to_contain_text("you fools")
    expect(rude.locator("#word")).to_contain_text("removed one of your messages. Reason: No insults")
    press(rude, "OK")
    expect(rude.locator("#word")).to_be_empty()

    act(staff, "Mute", "Cool off")
    expect(rude.locator("#word")).to_contain_text("muted you until")
    say(rude, "more of it")
    expect(rude.locator("#notice")).to_contain_text("Cool off")

    act(staff, "Ban", "Kept at it")
    expect(rude.get_by_role("heading", name="You are banned")).to_be_visible()
    expect(rude.locator("main")).to_contain_text("Kept at it")
    expect(reporter.locator("#seat1")).to_contain_text("Bulbul")
    expect(reporter.locator("#talk")).not_to_contain_text("more of it")
    assert reporter.evaluate("window.neverReloaded")
    act(staff, "Resolve", "Banned for a day")
    expect(staff.get_by_role("link", name="Bilal")).to_have_count(0)


def test_rooms_appear_by_themselves_and_a_moderator_watches_and_speaks_to_one(browser, cast):
    staff = browser.page(moderator("watcher"), "/admin/games/room/", **PHONE)
    room = lobby(cast)
    player = browser.at_table(cast[0], room)
    staff.get_by_role("link", name=room.code).click()
    say(player, "anyone here?")
    expect(staff.locator("#members")).to_contain_text("anyone here?")
    expect(staff.frame_locator("iframe").locator("#seat1")).to_contain_text("Bilal")
    assert staff.evaluate("document.documentElement.scrollWidth <= innerWidth")
    act(staff, "Post a notice", "Keep it friendly")
    expect(player.locator("#word")).to_contain_text("Keep it friendly")
    staff.goto("/admin/")
    act(staff, "Notice to everyone", "Restart at ten")
    expect(player.locator("#word")).to_contain_text("Restart at ten")
    staff.goto(f"/admin/games/room/{room.pk}/change/")
    act(staff, "Close the room", "Spam")
    expect(player.locator(".banner")).to_contain_text(f"closed room {room.code}. Reason: Spam")
