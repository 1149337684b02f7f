import json

import pytest
from playwright.sync_api import expect

from games.rooms.setup import Setup
from games.rules import Rules
from games.rules.shuffle import Shuffler, commitment
from tests.support.browser import hurry_until, press

pytestmark = pytest.mark.shared_site


def tamper_with_a_deck(record):
    first, second, *rest = record["rounds"][0]["decks"][0].split()
    record["rounds"][0]["decks"][0] = " ".join([second, first, *rest])


def deal_again_from(secret=None, salt=None):
    """A record that is sound in itself, but is not the match that the browser saw."""

    def forge(record):
        key = secret or bytes.fromhex(record["shuffle"]["secret"])
        salts = [salt or record["shuffle"]["salts"][0], "", "", ""]
        record["shuffle"] = {"secret": key.hex(), "commitment": commitment(key), "salts": salts}
        record["toss"] = [Shuffler(key, tuple(salts)).deck(n)[:4] for n in range(len(record["toss"]))]
        record["rounds"][0]["decks"] = [" ".join(Shuffler(key, tuple(salts)).deck(len(record["toss"])))]

    return forge


def test_the_browser_checks_the_deals_on_plain_http_and_catches_a_tampered_record(browser, cast):
    cast[0].remember("solo", Setup(Rules(target=1), toss=True).columns())
    page = browser.page(cast[0], "/", host="rung.test")
    assert not page.evaluate("isSecureContext")
    press(page, "Play vs computer")
    page.wait_for_selector("#hand button")
    shown = page.text_content("#commitment")
    hurry_until("match-over", page)
    page.get_by_role("link", name="Check these deals").click()
    expect(page.locator("#check")).to_have_attribute("data-verdict", "pass")
    expect(page.locator("#check")).to_contain_text(shown)

    honest = page.evaluate("fetch('record.json').then(response => response.text())")
    for tamper, finding in (
        (tamper_with_a_deck, "A deck does not follow"),
        (lambda record: record["shuffle"].update(secret="00" * 32), "The secret does not match"),
        (deal_again_from(secret=b"x" * 32), "The commitment is not the one"),
        (deal_again_from(salt="ab"), "Your seat's salt is not this browser's"),
        (deal_again_from(salt="ab"), "A hand that you were shown did not come"),
    ):
        record = json.loads(honest)
        tamper(record)
        page.route("**/record.json", lambda route, _request, record=record: route.fulfill(json=record))
        page.reload()
        expect(page.get_by_text(finding)).to_be_visible()
        expect(page.locator("#check")).to_have_attribute("data-verdict", "fail")

    stranger = browser.page(path=page.url)
    expect(stranger.locator("#check")).to_have_attribute("data-verdict", "unknown")
