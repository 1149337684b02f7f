"""Whatever is said to a player, the play stays in view."""

import pytest
from playwright.sync_api import expect

from games.models import Kind, Member, Message
from games.moderation.news import MessageRemoved
from games.notices.sending import notify
from tests.support.browser import connected, serious_violations
from tests.support.sockets import Socket
from tests.support.tables import from_example, guest, look

pytestmark = pytest.mark.shared_site
SIZES = [(360, 640), (640, 360), (1280, 800)]
PLAY = "#centre .trick:not(.done) [data-card], #hand button, #trump .rung, #pile p, .taker, .seat:has(.taker) .plate"
# A card may lie on the next in its hand, so each is looked at in its corner, where it is read.
HIDDEN = """selector => {
    const style = new CSSStyleSheet();
    style.replaceSync(`.bubble, .middle, #hand button { pointer-events: auto !important }
        #centre, .trick { pointer-events: none }`);
    document.adoptedStyleSheets = [style];
    const hidden = [...document.querySelectorAll(selector)].filter(element => {
        const box = element.getBoundingClientRect(), inHand = element.closest('#hand');
        const [across, down] = inHand ? [[0.1, 0.35], [0.15, 0.45]] : [[0.15, 0.5, 0.85], [0.15, 0.5, 0.85]];
        const own = element.closest('.seat, .trick, #hand button, #pile, .rung');
        const clipped = box.left < 0 || box.top < 0 || box.right > innerWidth + 1 || box.bottom > innerHeight + 1;
        const tiny = element.matches('[data-card]') && box.width < 30;
        return clipped || tiny || across.some(x => down.some(y =>
            !own.contains(document.elementFromPoint(box.x + box.width * x, box.y + box.height * y))));
    });
    document.adoptedStyleSheets = [];
    return hidden.map(element => element.dataset.card ?? element.className);
}"""


def assert_clear(page, showing):
    for width, height in SIZES:
        page.set_viewport_size({"width": width, "height": height})
        expect(page.locator(showing).first).to_be_in_viewport()
        assert page.evaluate(HIDDEN, PLAY) == [], f"with {showing} at {width} by {height}"
    page.set_viewport_size({"width": 360, "height": 640})


def three_cards_down(people, **columns):
    """Double Sir with three tricks on the pile, and the third seat to play the last card of the fourth."""
    room, _ = from_example(people, "double-last-trick-takes-the-pile", stop=1 + 4 * 3 + 3, **columns)
    assert look(room).turn.number == 2
    return room


def open_table(browser, user, room, locale):
    page = browser.page(user, locale=locale, viewport={"width": 360, "height": 640})
    page.goto(room.get_absolute_url())
    expect(connected(page).locator(PLAY)).to_have_count(3 + 10 + 4)
    return page


@pytest.mark.parametrize("locale", ["en", "ur"])
def test_chat_a_request_and_notices_cover_nothing(browser, site, cast, locale):
    room = three_cards_down([None, cast[1], cast[2], cast[3]], host=cast[2])
    for number in range(12):
        Message.objects.create(room=room, author=cast[1], text=f"Message {number}, which is a rather long one")
    page = open_table(browser, cast[2], room, locale)

    page.click(".bar [data-chat]")
    assert_clear(page, ".mutes summary")
    assert serious_violations(page) == []
    page.click(".chat [data-chat]")

    Member.objects.create(room=room, user=guest("Muhammad Abdullah"), wants_seat=True)
    Socket(site, room, cast[1]).ready()
    assert_clear(page, "#asks button")
    page.click("#asks button:last-child")

    notify(cast[2], MessageRemoved(reason="It named a card in your hand, which the other players can read."))
    assert_clear(page, "#word button")
    page.click(".bar [data-chat]")
    page.fill(".chat [name=text]", " ")
    page.keyboard.press("Enter")
    assert_clear(page, "#notice p")


@pytest.mark.parametrize("locale", ["en", "ur"])
def test_a_tip_covers_nothing(browser, cast, locale):
    page = open_table(browser, cast[2], three_cards_down([None, None, cast[2], None], kind=Kind.SOLO), locale)
    assert_clear(page, ".tip button")


def test_the_scoreboard_leaves_the_menu_and_the_phrases_in_reach(browser, cast):
    page = browser.at_table(cast[0], from_example(cast, "karachi-bavan", stop=99, target=1)[0])
    expect(page.locator(".sheet")).to_be_visible()
    for width, height in [*SIZES, (800, 600)]:
        page.set_viewport_size({"width": width, "height": height})
        for control in ("[data-open=menu-dialog]", ".teasing", "#next .primary"):
            page.locator(control).first.click(trial=True, timeout=3000)


@pytest.mark.parametrize("size", SIZES)
def test_a_quick_phrase_takes_one_tap_and_no_bubble_covers_the_play(browser, site, cast, size):
    room = three_cards_down(cast)
    page = open_table(browser, cast[2], room, "en")
    page.set_viewport_size({"width": size[0], "height": size[1]})
    others = [Socket(site, room, cast[seat]).ready() for seat in (0, 1, 3)]
    page.get_by_role("button", name="👏").click()
    for other in others:
        other.send(do="say", text="What a long thing to say in the middle of a trick, and it still goes on and on")
    expect(page.locator(".bubble")).to_have_count(4)
    assert page.evaluate(HIDDEN, PLAY) == []
