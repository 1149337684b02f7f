import re
from datetime import timedelta

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from games.daily.scoring import RULES
from games.models import DailyReply
from games.rules import Round
from tests.support.browser import PHONE, click_action, connected, hurry_until, phase, press, serious_violations
from tests.support.daily import made_day
from tests.support.tables import account

SITE_ENV = {"COURTPIECE_PACE": "0", "COURTPIECE_THINK_MS": "1"}
CHOICES = "#calls .call, #hand button:enabled"


def click_through(page, turns=99):
    """Takes the first card or call on offer."""
    for _turn in range(turns):
        page.wait_for_selector(f"{CHOICES}, #table[data-phase=match-over]", timeout=90_000)
        if phase(page) == "match-over":
            return
        click_action(page, page.eval_on_selector_all(CHOICES, "all => all.map(each => each.value)")[0])


def next_deal(page):
    # The later deals may still be in the making.
    while phase(page) == "match-over":
        page.evaluate("document.querySelector('#next [value=start]')?.click()")
        page.wait_for_timeout(200)


def merit(deal, actions):
    ours, theirs = Round.replay(
        RULES, deal.caller, [deal.day.shuffler(deal.shuffle).deck(0)], actions.split()
    ).board.taken
    points = (2 if 0 in (ours, theirs) else 1) * (1 if ours == 7 else -1)
    return points, ours - theirs


def rounds_of(user):
    matches = user.daily_entries.get().matches.order_by("daily_deal__number")
    return [match.current_round.actions for match in matches]


@pytest.mark.timeout(600)
def test_two_players_finish_a_day_against_master_one_of_them_across_a_restart(browser, site):
    # Otherwise Master would try out tomorrow's deals all through the test.
    made_day(timezone.localdate() + timedelta(days=1))
    esha, farid = account("esha"), account("farid")
    first = browser.page(esha, "/daily/")
    press(first, "Play deal 1 of 6")
    expect(first.get_by_text("trying out today's deals")).to_be_visible()
    first.get_by_role("button", name="Play deal 1 of 6").click(timeout=300_000)
    connected(first)
    for number in range(1, 7):
        expect(first.locator("#heading")).to_have_text(f"Daily deal {number} of 6")
        click_through(first) if number == 1 else hurry_until("match-over", first)
        if number < 6:
            next_deal(first)

    second = browser.page(farid, "/daily/")
    press(second, "Play deal 1 of 6")
    click_through(connected(second), turns=4)
    site.kill()
    # So that the new process has to think for itself.
    DailyReply.objects.filter(deal__number=1).delete()
    site.start()
    second.goto("/daily/")
    press(second, "Play deal 1 of 6")
    connected(second)
    for number in range(1, 7):
        hurry_until("match-over", second, pick=0 if number <= 3 else -1)
        if number < 6:
            next_deal(second)
    assert rounds_of(farid)[:3] == rounds_of(esha)[:3] and rounds_of(farid)[3:] != rounds_of(esha)[3:]

    second.get_by_role("link", name="See your day").click()
    phone = browser.page(esha, "/daily/", **PHONE)
    for page, user, rival in ((phone, esha, farid), (second, farid, esha)):
        marks = 0
        for deal, own, theirs in zip(
            user.daily_entries.get().day.deals.all(), rounds_of(user), rounds_of(rival), strict=True
        ):
            others = [theirs, *(deal.computers[level]["actions"] for level in ("easy", "smart", "master"))]
            marks += sum(
                1 if merit(deal, own) > merit(deal, each) else 0.5 if merit(deal, own) == merit(deal, each) else 0
                for each in others
            )
        assert float(page.inner_text("[data-percentage]")[:-1]) == pytest.approx(100 * marks / 24, abs=0.051)
        expect(page.locator("#own-day")).to_contain_text(re.compile("Place [12] of 2"))
    assert serious_violations(phone) == []
    phone.get_by_role("link", name="Deal 1").tap()
    expect(phone.locator("#parting")).to_contain_text("Master")
    assert phone.evaluate("document.documentElement.scrollWidth <= innerWidth") and serious_violations(phone) == []
