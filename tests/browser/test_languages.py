"""The five languages, side by side at one table."""

from datetime import UTC, datetime

import pytest
from django.utils import translation
from playwright.sync_api import expect

from games.rules import PRESETS
from games.rules.actions import call
from tests.support.browser import PHONE, click_action, connected, fits_the_screen, press, serious_violations
from tests.support.tables import account, dealt, from_example, look

pytestmark = pytest.mark.shared_site
LOCALES = {"ur-latn": "ur-Latn-PK", "ur": "ur-PK", "hi": "hi-IN", "fa": "fa-IR"}


def said(language, text, **values):
    with translation.override(language):
        return translation.gettext(text) % values


def each_sees(pages, part, text, **values):
    wanted = {language: said(language, text, **values) for language in pages}
    assert len(set(wanted.values())) == len(pages)
    for language, page in pages.items():
        expect(page.locator(part)).to_contain_text(wanted[language])


def script_fonts(page):
    """Which of the large fonts for Arabic script the page has fetched."""
    fetched = page.evaluate(
        """async () => {
            await document.fonts.ready;
            return performance.getEntriesByType('resource').map(entry => entry.name).join();
        }"""
    )
    return [font for font in ("nastaliq", "vazirmatn") if font in fetched]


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


def test_four_players_at_one_table_each_see_their_own_language(browser, cast):
    room = dealt(cast, PRESETS["double_sir"].rules, caller=0)
    pages = {
        language: browser.at_table(user, room, locale=locale, **PHONE)
        for user, (language, locale) in zip(cast, LOCALES.items(), strict=True)
    }
    click_action(pages["ur-latn"], call("S"))
    each_sees(pages, "#seat0", "You")
    for language, page in pages.items():
        with translation.override(language):
            expect(page.locator("#trump")).to_contain_text(translation.pgettext("suit", "spades"))
    for number, (language, page) in enumerate(pages.items()):
        expect(page.locator("#status")).to_have_text(said(language, "Your turn" if number else "Your lead"))
        waiting = {other: each for other, each in pages.items() if other != language}
        each_sees(waiting, "#status", "%(name)s to play", name=cast[number].name)
        click_action(page, look(room).round.legal[0])

    each_sees(pages, "#pile", "Pile")
    assert all(map(fits_the_screen, pages.values()))
    assert [page.locator("html").get_attribute("dir") for page in pages.values()] == ["ltr", "rtl", "ltr", "rtl"]
    assert list(map(script_fonts, pages.values())) == [[], ["nastaliq"], [], ["vazirmatn"]]


def test_roman_urdu_is_offered_once_in_pakistan_and_not_elsewhere(browser):
    elsewhere = browser.page(path="/rules/", timezone_id="Asia/Tehran")
    declines = browser.page(path="/rules/", timezone_id="Asia/Karachi", **PHONE)
    declines.click("#language-offer [type=button]")
    declines.reload()
    tops = declines.eval_on_selector_all(".languages button", "all => all.map(each => each.offsetTop)")
    assert len(tops) == 5 and len(set(tops)) == 1, "the switch fits on one line of a phone"
    accepts = browser.page(path="/fa/glossary/?q=paan", locale="en-PK")
    accepts.click("#language-offer [name=language]")
    expect(accepts.locator("html")).to_have_attribute("lang", "ur-Latn")
    assert accepts.url == accepts.url.split("/glossary/")[0].removesuffix("/fa") + "/glossary/?q=paan"
    for page in (elsewhere, declines, accepts):
        page.wait_for_load_state("networkidle")
        expect(page.locator("#language-offer")).to_have_count(0)
    assert script_fonts(elsewhere) == []


@pytest.mark.parametrize(("locale", "day"), [("fa-IR", "۱ فروردین ۱۴۰۵"), ("ur-Latn", "21 March 2026")])
def test_a_date_is_in_the_readers_calendar_and_script(browser, locale, day):
    player = account(f"since-{locale}", date_joined=datetime(2026, 3, 21, 12, tzinfo=UTC))
    page = browser.page(path=f"/players/{player.username}/", locale=locale)
    expect(page.locator("time").first).to_have_text(day)


def test_the_switch_outranks_the_browser_and_is_remembered(browser):
    page = browser.page(path="/", locale="hi-IN")
    expect(page.locator("html")).to_have_attribute("lang", "hi")
    press(page, "اردو")
    expect(page.locator("html")).to_have_attribute("lang", "ur")

    kept = [cookie for cookie in page.context.cookies() if cookie["expires"] > 0]
    later = browser.page(path="/rules/", locale="hi-IN", storage_state={"cookies": kept})
    expect(later.locator("h1")).to_have_text(said("ur", "How to play Court Piece"))


@pytest.mark.parametrize("language", ["اردو", "فارسی"])
def test_the_text_runs_right_to_left_around_a_table_that_does_not_turn(browser, cast, language):
    room, _left = from_example(cast, "double-two-aces-collect-nothing", 7)
    page = browser.at_table(cast[0], room, **PHONE)
    page.click(".last-trick summary")
    expect(page.locator("html")).to_have_attribute("dir", "ltr")
    english = places(page)

    press(page, "Menu, scores and rules")
    press(page, language)
    expect(page.locator("html")).to_have_attribute("dir", "rtl")
    assert script_fonts(connected(page))
    assert fits_the_screen(page)
    assert serious_violations(page) == []
    page.click(".last-trick summary")
    urdu = places(page)
    assert urdu["seats"] == sorted(urdu["seats"])
    assert urdu["cards"] == english["cards"]
