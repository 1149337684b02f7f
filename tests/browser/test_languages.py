"""English, Urdu and Hindi, side by side at one table."""

import pytest
from django.utils import translation
from playwright.sync_api import expect

from games.rules import PRESETS
from games.rules.actions import call
from tests.support.browser import PHONE, click_action, connected, fits_the_screen, press, serious_violations
from tests.support.tables import dealt, from_example, look

pytestmark = pytest.mark.shared_site
LOCALES = {"en": "en-GB", "ur": "ur-PK", "hi": "hi-IN"}


def said(language, text, **values):
    with translation.override(language):
        return translation.gettext(text) % values


def each_sees(pages, part, text, **values):
    wanted = {language: said(language, text, **values) for language in pages}
    assert len(set(wanted.values())) == len(pages)
    for language, page in pages.items():
        expect(page.locator(part)).to_contain_text(wanted[language])


def loads_nastaliq(page):
    return page.evaluate(
        """async () => {
            await document.fonts.ready;
            return performance.getEntriesByType('resource').some(entry => entry.name.includes('nastaliq'));
        }"""
    )


def places(page):
    """How far across the screen each seat's side, and each card on show, lies."""
    return page.evaluate(
        """() => {
            const middle = element => (box => (box.left + box.right) / 2)(element.getBoundingClientRect());
            return {
                seats: [3, 2, 1].map(place => middle(document.querySelector(`#seat${place}`))),
                cards: [...document.querySelectorAll('#hand [data-card], #centre [data-card], #last [data-card]')]
                    .map(card => [card.dataset.card, Math.round(middle(card))]),
            };
        }"""
    )


def test_three_players_at_one_table_each_see_their_own_language(browser, cast):
    room = dealt(cast, PRESETS["double_sir"].rules, caller=0)
    pages = {
        language: browser.at_table(user, room, locale=locale)
        for user, (language, locale) in zip(cast, LOCALES.items(), strict=False)
    }
    click_action(pages["en"], call("S"))
    each_sees(pages, "#seat0", "You")
    for language, page in pages.items():
        with translation.override(language):
            expect(page.locator("#trump")).to_contain_text(translation.pgettext("suit", "spades"))
    for language, page in pages.items():
        expect(page.locator("#status")).to_have_text(said(language, "Your lead" if language == "en" else "Your turn"))
        click_action(page, look(room).round.legal[0])

    each_sees(pages, "#status", "%(name)s to play", name="Dua")
    each_sees(pages, "#pile", "Pile")
    assert {language: loads_nastaliq(page) for language, page in pages.items()} == {
        "en": False,
        "ur": True,
        "hi": False,
    }


def test_the_switch_outranks_the_browser_and_is_remembered(browser):
    page = browser.page(path="/", locale="hi-IN")
    expect(page.locator("html")).to_have_attribute("lang", "hi")
    press(page, "اردو")
    expect(page.locator("html")).to_have_attribute("lang", "ur")

    kept = [cookie for cookie in page.context.cookies() if cookie["expires"] > 0]
    later = browser.page(path="/rules/", locale="hi-IN", storage_state={"cookies": kept})
    expect(later.locator("h1")).to_have_text(said("ur", "How to play Court Piece"))


def test_urdu_runs_right_to_left_around_a_table_that_does_not_turn(browser, cast):
    room, _left = from_example(cast, "double-two-aces-collect-nothing", 7)
    page = browser.at_table(cast[0], room, **PHONE)
    page.click(".last-trick summary")
    expect(page.locator("html")).to_have_attribute("dir", "ltr")
    english = places(page)

    press(page, "Menu, scores and rules")
    press(page, "اردو")
    expect(page.locator("html")).to_have_attribute("dir", "rtl")
    assert loads_nastaliq(connected(page))
    assert fits_the_screen(page)
    assert serious_violations(page) == []
    page.click(".last-trick summary")
    urdu = places(page)
    assert urdu["seats"] == sorted(urdu["seats"])
    assert urdu["cards"] == english["cards"]
