"""Learning by tapping, as a visitor on a phone; and by keyboard, in Urdu."""

import re

import pytest
from playwright.sync_api import expect

from games.learn.course import LESSONS
from games.models import PuzzleAttempt
from games.puzzles import attempts, lines, shipped
from games.puzzles.solver import Solver
from tests.support.browser import PHONE, connected, fits_the_screen, play_until, press, serious_violations

SITE_ENV = {"COURTPIECE_PACE": "0"}
# The pauses between cards, shortened. Longer timers, such as giving up on the server, are left alone.
HASTE = "const wait = setTimeout; window.setTimeout = (then, ms) => wait(then, ms < 1500 ? 0 : ms)"


def phone(browser, path, **options):
    page = browser.page(**PHONE | options)
    page.add_init_script(HASTE)
    page.goto(path)
    return page


def tap(page, answer):
    button = page.locator(f"[name=action][value='{answer}']")
    is_card = button.get_attribute("data-card")
    with page.expect_response(lambda response: response.request.method == "POST"):
        for _tap in range(2 if is_card else 1):
            button.tap()
    page.wait_for_selector("#table:not([data-busy])")


def test_a_visitor_finishes_every_lesson_by_tapping(browser):
    page = phone(browser, "/")
    page.get_by_role("link", name="Learn to play").tap()
    page.wait_for_url("**/learn/")
    assert serious_violations(page) == []
    page.get_by_role("link", name="Start the first lesson").tap()
    for lesson in LESSONS.values():
        for number, step in enumerate(lesson.steps, 1):
            expect(page.locator("#heading")).to_have_text(f"{lesson.title}Step {number} of {len(lesson.steps)}")
            page.wait_for_load_state()
            assert fits_the_screen(page)
            if (lesson.slug, number) in (("call", 1), ("pile", 2)):
                tap(page, min(set(step.buttons or step.asking().legal) - step.right))
                expect(page.locator("#told")).to_contain_text("Not quite.")
                assert serious_violations(page) == []
            tap(page, min(step.right))
            expect(page.locator("#told")).to_contain_text("Right.")
            page.locator("#next a").tap()
    press(page, "Deal the cards")
    expect(connected(page).locator("#seat2")).to_contain_text("Easy")
    play_until("match-over", page)
    page.get_by_role("link", name="Finish the lesson").tap()
    expect(page.get_by_role("heading", name="Ready for the family table")).to_be_visible()

    page.get_by_role("link", name="Find my game").tap()
    page.get_by_label("Sealed face down").check()
    press(page, "Find my game")
    expect(page.locator("#your-game h2")).to_have_text("Band Rung")
    assert serious_violations(page) == []


def puzzle_on(page):
    return shipped.all_puzzles()[page.get_attribute("#answer", "action").split("/")[2]]


def test_a_visitor_solves_one_puzzle_and_fails_another(browser):
    page = phone(browser, "/puzzles/")
    first, cards = puzzle_on(page), []
    press(page, "The tricks so far")
    expect(page.locator("#past tbody tr")).to_have_count(len(first.view.board.tricks))
    assert serious_violations(page) == []
    press(page, "Close")
    while not page.locator("[data-outcome]").count():
        tap(page, lines.answers(attempts.views_along(first, cards)[-1], Solver())[0])
        cards = PuzzleAttempt.objects.get(puzzle=first.id).cards.split()
    expect(page.locator("#told")).to_contain_text("Solved.")
    expect(page.locator("#heading")).to_contain_text(re.compile(r"\(\+\d+\)"))

    page.get_by_role("link", name="Next puzzle").tap()
    expect(page.locator("#told")).to_contain_text("Make sure of the round.")
    page.wait_for_load_state()
    second = puzzle_on(page)
    tap(page, next(card for card in second.view.legal if card not in second.position["answers"]))
    expect(page.locator("#told")).to_contain_text("can lose the round")
    expect(page.locator("#held2 [data-card]")).not_to_have_count(0)
    assert fits_the_screen(page) and serious_violations(page) == []
    while (onwards := page.get_by_role("link", name="Next trick")).count():
        with page.expect_response(re.compile("step=")):
            onwards.tap()
        page.wait_for_selector("#table:not([data-busy])")
    expect(page.locator("#stack1 b")).to_have_text("7")
    expect(page.locator("#told")).to_contain_text("What makes sure of it")


def test_a_lesson_by_keyboard_in_urdu(browser):
    page = browser.page(None, "/learn/follow/4/", locale="ur-PK")
    page.keyboard.press("ArrowRight")
    while page.evaluate("document.activeElement.value") != "QS":
        page.keyboard.press("ArrowRight")
    page.keyboard.press("Enter")
    expect(page.locator("#next a")).to_be_focused()
    assert not re.search("[a-z]{3}", page.inner_text("#table")) and serious_violations(page) == []
    page.keyboard.press("Enter")
    page.wait_for_url("**/follow/5/")


@pytest.mark.parametrize("locale", ["en-GB", "ur-PK", "hi-IN"])
def test_the_longest_crib_sheet_prints_on_one_page(browser, locale):
    page = browser.page(None, "/learn/crib/?trump=sealed&ace_rule=yes", locale=locale)
    page.evaluate("document.fonts.ready")
    assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format="A4"))) == 1
