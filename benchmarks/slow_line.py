"""To the first call, on a bad line and a slow phone, on a first visit and a second: python -m benchmarks.slow_line"""

import argparse
import shutil
import time
from statistics import median

from playwright.sync_api import BrowserContext, sync_playwright

from .narrow_line import NarrowLine
from .stack import running

KILOBITS_A_SECOND, ROUND_TRIP_MS, CPU_SLOWDOWN = 400, 400, 6
CAN_CALL = "#table[data-connected]:not([data-settling]) .call"
AT_THE_TABLE = 16
"""Seconds for which the first visit goes on, in which the service worker fetches what it keeps."""


def visit(context: BrowserContext, line: NarrowLine, eager: bool, stay: int = 0) -> tuple[float, float, int, int]:
    """Seconds until the home page can be tapped and until a suit can be called; then bytes by then, and afterwards."""
    page = context.new_page()
    context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": CPU_SLOWDOWN})
    began, before = time.perf_counter(), line.bytes_down
    page.goto(f"http://127.0.0.1:{line.port}/", wait_until="commit")
    page.wait_for_function("performance.getEntriesByName('first-contentful-paint').length", polling=20)
    home = time.perf_counter() - began
    if not eager:
        page.wait_for_load_state()
    page.evaluate("document.querySelector('.hero .primary.big').click()")
    page.wait_for_url("**/t/**", wait_until="commit")
    page.wait_for_function("selector => document.querySelector(selector)", arg=CAN_CALL, polling=20)
    call, by_then = time.perf_counter() - began, line.bytes_down
    page.wait_for_timeout(1000 * stay)
    page.close()
    return home, call, by_then - before, line.bytes_down - by_then


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--visits", type=int, default=5)
    parser.add_argument("--language", choices=("en", "ur", "ur-latn", "hi", "fa"), default="en")
    parser.add_argument("--eager", action="store_true", help="tap as soon as the home page shows, before it has loaded")
    options = parser.parse_args()
    program = shutil.which("chromium-headless-shell") or shutil.which("chromium")
    with running(embedded=True) as stack, sync_playwright() as playwright:
        stack.start_site()
        line = NarrowLine(stack.ports["serve"], KILOBITS_A_SECOND, ROUND_TRIP_MS)
        chromium = playwright.chromium.launch(executable_path=program, args=["--no-proxy-server"])
        # The site's CSP would refuse the scripts with which this watches the page.
        phone = {"viewport": {"width": 360, "height": 640}, "locale": options.language, "bypass_csp": True}
        # This one warms the server, and is the browser that comes back.
        returning = chromium.new_context(**phone)
        afterwards = visit(returning, line, options.eager, stay=AT_THE_TABLE)[3]
        firsts = [visit(chromium.new_context(**phone), line, options.eager) for _ in range(options.visits)]
        seconds = [visit(returning, line, options.eager) for _ in range(options.visits)]
    for name, visits in (("first", firsts), ("second", seconds)):
        home, call, size, _after = (median(column) for column in zip(*visits, strict=True))
        slowest = max(each[1] for each in visits)
        print(f"{name} visit: home {home:.1f} s; first call {call:.1f} s (slowest {slowest:.1f}); {size // 1000} KB")
    print(f"In the {AT_THE_TABLE} s after a first call, {afterwards / 1000:.0f} KB more were fetched.")


if __name__ == "__main__":
    main()
