"""Chromium, and playing at a table in it by clicking."""

from contextlib import contextmanager
from pathlib import Path

from django.conf import settings
from playwright.sync_api import expect, sync_playwright

from tests.support.sockets import session_of

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
AXE = Path(__file__).parent.parent / "vendor" / "axe-core" / "axe.min.js"
FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-proxy-server",
    # Not localhost, so that the browser treats it as it would a home network: an insecure context.
    "--host-resolver-rules=MAP rung.test 127.0.0.1",
]
ACTIONS = "#calls .call, #opening button, #hand button:enabled, #next [value=continue]"
expect.set_options(timeout=20_000)


class Browser:
    def __init__(self, chromium, site):
        self.chromium, self.site = chromium, site
        self.contexts, self.errors = [], []

    @staticmethod
    @contextmanager
    def launch(program):
        with sync_playwright() as playwright:
            chromium = playwright.chromium.launch(executable_path=program, args=FLAGS)
            yield chromium
            chromium.close()

    def page(self, user=None, path=None, *, host="127.0.0.1", **options):
        url = f"http://{host}:{self.site.port}"
        # Half the pixels each way, since without a GPU painting is most of a test's cost.
        usual = {"base_url": url, "reduced_motion": "reduce", "device_scale_factor": 0.5}
        context = self.chromium.new_context(**usual | options)
        context.set_default_timeout(30_000)
        self.contexts.append(context)
        if user:
            context.add_cookies([{"name": settings.SESSION_COOKIE_NAME, "value": session_of(user), "url": url}])
        page = context.new_page()
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("console", lambda line: "Content Security Policy" in line.text and self.errors.append(line.text))
        if path:
            page.goto(path)
        return page

    def at_table(self, user, room, **options):
        return connected(self.page(user, room.get_absolute_url(), **options))

    def close(self):
        for context in self.contexts:
            context.close()


def connected(page):
    page.wait_for_selector("#table[data-connected]")
    return page


def phase(page):
    return page.get_attribute("#table", "data-phase")


def in_phase(page, name):
    page.wait_for_selector(f"#table[data-phase='{name}']")


def press(page, name):
    page.get_by_role("button", name=name, exact=True).locator("visible=true").first.click()


def click_action(page, action):
    seq = page.get_attribute("#table", "data-seq")
    page.click(f"[name=action][value='{action}']")
    page.wait_for_selector(f"#table:not([data-seq='{seq}'])")


def take_turn(page, may_continue=True):
    """Make one move, if there is one to make. On a touch screen a card takes two taps."""
    found = page.evaluate(
        """selector => [document.querySelector(selector)?.value,
            document.querySelector('#table').dataset.seq, navigator.maxTouchPoints]""",
        ACTIONS,
    )
    value, seq, touch = found
    if not value or (value == "continue" and not may_continue):
        return False
    button = page.locator(f".play button[value='{value}']")
    if touch:
        for _tap in range(2 if button.get_attribute("data-card") else 1):
            button.tap()
    else:
        button.click()
    if value == "continue":
        page.wait_for_selector(f"#table:not([data-seq='{seq}']), #table:not(:has([value=continue]))")
    else:
        page.wait_for_selector(f"#table:not([data-seq='{seq}'])")
    return True


def play_until(wanted, *pages):
    for _look in range(6000):
        if all(phase(page) == wanted for page in pages):
            return
        # The round may end between the look at the phase and the turn.
        played = [phase(page) != wanted and take_turn(page, wanted != "round-over") for page in pages]
        if not any(played):
            pages[0].wait_for_timeout(20)
    raise AssertionError(f"the table never reached {wanted}")


def fits_the_screen(page):
    return page.evaluate(
        """() => [...document.querySelectorAll('.bar button, .plate, #hand button, .call, #centre [data-card]')]
            .filter(element => !element.closest('details:not([open])'))
            .map(element => element.getBoundingClientRect())
            .every(box => box.left >= 0 && box.top >= 0 && box.right <= innerWidth + 1 && box.bottom <= innerHeight + 1)
            && document.documentElement.scrollHeight <= innerHeight
            && document.documentElement.scrollWidth <= innerWidth"""
    )


def serious_violations(page):
    """What axe-core finds wrong with the page's accessibility."""
    page.evaluate(AXE.read_text())
    found = page.evaluate("axe.run({resultTypes: ['violations'], preload: false})")["violations"]
    return [(v["id"], [node["target"] for node in v["nodes"]]) for v in found if v["impact"] in ("serious", "critical")]
