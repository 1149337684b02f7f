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
    "--disable-gpu",
    "--no-proxy-server",
    # Not localhost, so that the browser treats it as it would a home network: an insecure context.
    "--host-resolver-rules=MAP rung.test 127.0.0.1",
]
ACTIONS = "#calls .call, #opening button, #hand button:enabled, #next [value=continue]"
# Without a GPU, painting is half of a test's cost. A transparent page is still laid out, and takes real clicks.
# Chromium would still draw each card's SVG, unless it has no size. The pictures are fetched all the same.
UNPAINTED = """window.unpainted = new CSSStyleSheet();
    unpainted.replaceSync(`body { opacity: 0 }
        *, ::before, ::after { background-size: 0 0 !important; border-image-width: 0 !important }`);
    document.adoptedStyleSheets.push(unpainted)"""
# A service worker would fetch its pages in every test.
USUAL = {"reduced_motion": "reduce", "service_workers": "block"}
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

    def page(self, user=None, path=None, *, host="127.0.0.1", painted=False, **options):
        """Ask for `painted` to take a screenshot."""
        url = f"http://{host}:{self.site.port}"
        context = self.chromium.new_context(**{"base_url": url} | USUAL | options)
        if not painted:
            context.add_init_script(UNPAINTED)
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


def leave(page):
    """Closes the page's whole context. `page.close()` waits for ever if Chromium is changing pages just then.

    That is Chromium's bug 536385539, and any of our pages may be sent to another by its socket.
    """
    page.context.close()


def phase(page):
    return page.get_attribute("#table", "data-phase")


def in_phase(page, name):
    page.wait_for_selector(f"#table[data-phase='{name}']")


def press(page, name):
    """The button may be on a page that is still loading, so this waits for that page's scripts."""
    button = page.get_by_role("button", name=name, exact=True).locator("visible=true").first
    button.wait_for()
    page.wait_for_load_state("domcontentloaded")
    button.click()


def _wait_in_page(page, selector, seconds=30):
    """Playwright's own waits look less and less often, which would add a pause to every move."""
    page.evaluate(
        """async ([selector, seconds]) => {
            const deadline = performance.now() + 1000 * seconds;
            while (!document.querySelector(selector)) {
                if (performance.now() > deadline) throw new Error(`Nothing came to match ${selector}`);
                await new Promise(resume => setTimeout(resume, 10));
            }
        }""",
        [selector, seconds],
    )


def choose_rules(page, preset):
    if not page.is_visible(f"[name=preset][value={preset}]"):
        page.get_by_text("More rules").click()
    page.check(f"[name=preset][value={preset}]")


def click_action(page, action):
    seq = page.get_attribute("#table", "data-seq")
    page.click(f"[name=action][value='{action}']")
    page.wait_for_selector(f"#table:not([data-seq='{seq}'])")


def _offer(page, wanted, patience):
    """The table's phase and number, and the first action that it offers, all read at one moment.

    Waits `patience` milliseconds for there to be an action, or for the `wanted` phase.
    """
    return page.evaluate(
        """async ([selector, wanted, patience]) => {
            const deadline = performance.now() + patience;
            while (true) {
                const {phase, seq} = document.querySelector('#table')?.dataset ?? {};
                const button = document.querySelector(selector);
                if (button || phase === wanted || performance.now() >= deadline) {
                    const {value, dataset: {card} = {}} = button ?? {};
                    return {phase, seq, value, card, touch: navigator.maxTouchPoints};
                }
                await new Promise(resume => setTimeout(resume, 10));
            }
        }""",
        [ACTIONS, wanted, patience],
    )


def _take(page, offer):
    """On a touch screen a card takes two taps."""
    button = page.locator(f".play button[value='{offer['value']}']")
    if offer["touch"]:
        for _tap in range(2 if offer["card"] else 1):
            button.tap()
    else:
        button.click()
    moved_on = f"#table:not([data-seq='{offer['seq']}'])"
    if offer["value"] == "continue":
        moved_on += ", #table:not(:has([value=continue]))"
    _wait_in_page(page, moved_on)


def play_until(wanted, *pages):
    """Each page takes the first action on offer, by a real click or tap."""
    for page in pages:
        page.locator("#table").wait_for()
    for _look in range(6000):
        arrived = played = 0
        for page in pages:
            offer = _offer(page, wanted, patience=500 if len(pages) == 1 else 0)
            if offer["phase"] == wanted:
                arrived += 1
            elif offer["value"]:
                _take(page, offer)
                played += 1
        if arrived == len(pages):
            return
        if not played:
            pages[0].wait_for_timeout(40)
    raise AssertionError(f"the table never reached {wanted}")


def hurry(wanted, *pages, pick=0):
    """Has a script in each page press the buttons, which is much quicker than real clicks. It does not wait.

    The table gets every update meanwhile, but is not laid out until it has arrived.
    `pick` is 0 for the first action on offer, and -1 for the last.
    """
    for page in pages:
        connected(page).evaluate(
            """([selector, wanted, pick]) => {
                const table = document.querySelector('#table');
                let pressedAt;
                table.style.contentVisibility = 'hidden';
                const timer = setInterval(() => {
                    if (table.dataset.phase === wanted) {
                        table.style.contentVisibility = '';
                        return clearInterval(timer);
                    }
                    const button = [...document.querySelectorAll(selector)].at(pick);
                    if (!button || pressedAt === table.dataset.seq) return;
                    pressedAt = table.dataset.seq;
                    button.click();
                }, 10);
            }""",
            [ACTIONS, wanted, pick],
        )


def hurry_until(wanted, *pages, pick=0):
    """Not for the end of a match after which a page may go to another by itself."""
    hurry(wanted, *pages, pick=pick)
    for page in pages:
        _wait_in_page(page, f"#table[data-phase='{wanted}']:not([style*=content-visibility])", seconds=120)
        in_phase(page, wanted)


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
    # It passes over what is transparent.
    found = page.evaluate(
        """async () => {
            const sheet = window.unpainted ?? {};
            sheet.disabled = true;
            const {violations} = await axe.run({resultTypes: ['violations'], preload: false});
            sheet.disabled = false;
            return violations;
        }"""
    )
    return [(v["id"], [node["target"] for node in v["nodes"]]) for v in found if v["impact"] in ("serious", "critical")]
