import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE, click_action, fits_the_screen, press, serious_violations
from tests.support.tables import solo

pytestmark = pytest.mark.shared_site
CUT_OFF = """name => {
    const words = document.createRange();
    words.selectNodeContents(name.querySelector('bdi') ?? name);
    return words.getBoundingClientRect().width - name.getBoundingClientRect().width;
}"""
KINDS_OF_PAGE = (
    "/rules/",
    "/rules/watch/",
    "/rules/compare/",
    "/rules/double-sir/",
    "/rules/karachi/",
    "/rules/hokm/",
    "/rules/troefcall/",
    "/rules/tactics/",
    "/rules/this-site/",
    "/rules/your-table/",
    "/glossary/",
    "/glossary/?q=turup",
)


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_every_kind_of_page_is_accessible_and_fits_a_phone(browser, scheme):
    page = browser.page(color_scheme=scheme, **PHONE)
    for path in KINDS_OF_PAGE:
        page.goto(path)
        for answer in page.locator(".exercise .pick:first-child input").all():
            answer.check()
        assert page.evaluate("document.documentElement.scrollWidth") <= 360, path
        assert serious_violations(page) == [], path


@pytest.mark.parametrize("scripts", [True, False])
def test_exercises_steps_and_the_glossary_work_with_or_without_scripts(browser, scripts):
    page = browser.page(path="/rules/", java_script_enabled=scripts, **PHONE)
    exercise = page.locator("#try-cut")
    expect(exercise.locator(".verdict")).to_be_hidden()
    exercise.get_by_role("radio", name="Ace of diamonds").tap()
    expect(exercise.get_by_text("Not quite.")).to_be_visible()
    exercise.get_by_role("radio", name="2 of clubs").tap()
    expect(exercise.get_by_text("Right.")).to_be_visible()
    expect(exercise.get_by_text("Not quite.")).to_be_hidden()

    page.locator("#see-cut").get_by_role("link", name="Next").tap()
    expect(page.locator("#see-cut .said:visible")).to_contain_text("cut with the 3 of hearts")

    page.goto("/glossary/")
    page.get_by_role("link", name="Queen of hearts").tap()
    expect(page.locator(".named .term:visible")).to_contain_text("paan ki begum")
    page.get_by_role("searchbox").fill("Turrup")
    if not scripts:
        press(page, "Search")
    expect(page.locator(".term h3")).to_have_text(["Trump", "Ace of trumps"])


def test_the_family_is_asked_only_what_applies(browser):
    page = browser.page(path="/learn/family/", **PHONE)
    play_on = page.get_by_role("group", name="can a team play on")
    expect(play_on).to_be_hidden()
    page.get_by_label("The first seven tricks").check()
    play_on.get_by_label("Yes, but failing loses the round").check()
    page.get_by_label("It stays until two are won running").check()
    expect(play_on).to_be_hidden()
    press(page, "Find my game")
    expect(page.locator("#your-game h2")).to_have_text("Double Sir")
    expect(page.locator("#your-game .warning")).to_have_count(0)

    page.get_by_label("It is taken at once").check()
    page.get_by_label("The first seven tricks").check()
    play_on.get_by_label("Yes, but failing loses the round").check()
    press(page, "Find my game")
    expect(page.locator("#your-game h2")).to_have_text("Troefcall")


def test_the_demonstration_plays_itself_until_paused(browser):
    page = browser.page(path="/rules/watch/", reduced_motion="no-preference")
    expect(page.locator(".said:visible")).to_contain_text("You led")
    press(page, "Pause")
    step = page.inner_text("[data-current]")
    page.wait_for_timeout(2500)
    assert page.inner_text("[data-current]") == step


def test_on_a_phone_on_its_side_a_tip_leaves_room_for_your_name(browser, cast):
    page = browser.at_table(cast[0], solo(cast[0]), viewport={"width": 640, "height": 360})
    expect(page.locator(".tip")).to_be_visible()
    for action in ("call:H", "TH"):
        click_action(page, action)
        page.wait_for_selector("#table[data-mine]")
        assert page.locator(".place0 .plate b").evaluate(CUT_OFF) < 0.01


def test_a_tip_covers_no_card_and_can_be_dismissed(browser, cast):
    page = browser.at_table(cast[0], solo(cast[0]), **PHONE)
    expect(page.locator(".tip")).to_contain_text("Call your longest suit")
    click_action(page, "call:H")
    expect(page.locator(".tip")).to_contain_text("You lead")
    tip = page.locator(".tip").bounding_box()
    assert tip["y"] + tip["height"] <= page.locator(".cloth").bounding_box()["y"] + 1
    assert fits_the_screen(page)
    assert serious_violations(page) == []
    press(page, "No more tips")
    expect(page.locator(".tip")).to_have_count(0)


def test_the_accessibility_check_sees_faint_text(browser):
    page = browser.page(path="/learn/")
    page.locator("main p").first.evaluate("text => Object.assign(text.style, {color: '#888', background: '#999'})")
    assert [rule for rule, _where in serious_violations(page)] == ["color-contrast"]
