"""Getting four people to the table, in Chromium."""

from datetime import timedelta
from zoneinfo import ZoneInfo

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from games.models import Club, Presence
from tests.support.browser import PHONE, connected, hurry_until, leave, press, serious_violations
from tests.support.clubs import club_of
from tests.support.friends import befriend
from tests.support.site import eventually
from tests.support.tables import ONE_ROUND

pytestmark = pytest.mark.shared_site


def test_a_keeper_gets_three_relatives_to_club_night_and_a_new_phone_is_the_same_person(browser, cast):
    club = club_of(cast[0], rules=ONE_ROUND)
    keeper = browser.page(cast[0], club.get_absolute_url(), timezone_id="Europe/London", **PHONE)
    keeper.get_by_role("link", name="Set a club night").click()
    expect(keeper.get_by_label("By the clocks of")).to_have_value("Europe/London")
    assert serious_violations(keeper) == []
    keeper.get_by_label("Time").fill("20:00")
    keeper.get_by_label("Day").fill(str(timezone.localdate() + timedelta(days=2)))
    press(keeper, "Save")
    keeper.get_by_role("link", name="Add somebody by name").click()
    starts, links, pages = club.nights.first().starts_at, {}, []
    assert club.nights.count() == 4

    for name, language, zone in (
        ("Nani", "اردو", "Asia/Karachi"),
        ("Mamu", "English", "America/Toronto"),
        ("Khala", "English", "Asia/Karachi"),
    ):
        keeper.get_by_label("Their name").fill(name)
        keeper.get_by_role("radio", name=language).check()
        press(keeper, "Make their link")
        links[name] = keeper.get_by_label("The link").input_value()
        keeper.get_by_role("link", name="Add somebody else").click()
        pages.append(page := browser.page(None, links[name], timezone_id=zone, **PHONE))
        press(page, "میں Nani ہوں" if name == "Nani" else f"I am {name}")
        local = starts.astimezone(ZoneInfo(zone))
        expect(page.locator(".night time")).to_contain_text(f"{local:%H:%M}")
        page.click("[value=in]")
        expect(page.locator("[value=in]")).to_have_attribute("aria-pressed", "true")
    assert pages[0].get_attribute("html", "dir") == "rtl" and serious_violations(pages[0]) == []
    assert serious_violations(keeper) == []
    keeper.goto(club.get_absolute_url())
    expect(keeper.locator(".night")).to_contain_text("3 in, we need one more")
    assert all(
        city in keeper.get_attribute(".night [href*='wa.me']", "href") for city in ("London", "Toronto", "Karachi")
    )

    club.nights.filter(starts_at=starts).update(starts_at=timezone.now())
    for page in (keeper, *pages):
        page.goto("/")
        page.click(".night button")
        connected(page)
    press(keeper, "Start the match")
    expect(pages[0].locator("#table")).not_to_have_attribute("data-phase", "waiting")
    new_phone = browser.page(None, links["Nani"], **PHONE)
    press(new_phone, "میں Nani ہوں")
    new_phone.click("button.primary[name=table]")
    expect(keeper.locator(".plate", has_text="Nani")).to_contain_text("On two devices")
    leave(pages[0])
    hurry_until("match-over", keeper, new_phone, *pages[1:])
    keeper.goto(f"/clubs/{club.pk}/ledger/")
    expect(keeper.locator(".totals").first.locator("tbody tr")).to_have_count(4)
    expect(keeper.locator(".totals").first.get_by_text("Nani")).to_have_count(1)
    assert Club.objects.get(pk=club.pk).players.count() == 4


def test_a_friend_is_invited_while_reading_the_rules_and_sits_down(browser, cast):
    befriend(*cast[:3])
    reader = browser.page(cast[1], "/rules/", **PHONE)
    reader.mouse.wheel(0, 1500)
    eventually(Presence.objects.filter(user=cast[1]).exists)
    host = browser.page(cast[0], "/friends/", **PHONE)
    expect(host.locator("#people li").first).to_contain_text("BilalOnline")
    assert serious_violations(host) == []
    press(host, "Invite: Bilal")
    expect(reader.get_by_text("Alia invites you to play Rung.")).to_be_in_viewport()
    press(reader, "Sit down")
    assert connected(reader).url == connected(host).url
    expect(host.locator("#word")).to_contain_text("Bilal has accepted your invitation")
    press(host, "Invite: Chand")
    expect(host.locator(".lobby .friends-here")).to_contain_text("Invited")
    press(browser.page(cast[2], "/today/"), "Not now")
    expect(host.locator("#word")).to_contain_text("Chand cannot play just now")


def test_removing_a_member_takes_a_second_tap(browser, cast):
    club = club_of(*cast[:2])
    member = browser.page(cast[1], "/rules/")
    keeper = browser.page(cast[0], f"/clubs/{club.pk}/people/", **PHONE)
    keeper.get_by_label("Choices for Bilal").tap()
    keeper.locator("summary:visible", has_text="Remove from the club").tap()
    assert club.players.get(user=cast[1]).is_member and serious_violations(keeper) == []
    press(keeper, "Remove from the club")
    expect(keeper.locator(".sitter", has_text="Bilal")).to_contain_text("Removed")
    expect(member.locator("#notices")).to_contain_text("Khan Manzil")
