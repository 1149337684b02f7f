"""From an empty cache to the first call, on a bad line and a slow phone: python -m benchmarks.slow_line"""

import argparse
import shutil
import time
from statistics import median
from typing import Any

from playwright.sync_api import Browser, sync_playwright

from .stack import running

KILOBITS_A_SECOND, ROUND_TRIP_MS, CPU_SLOWDOWN = 400, 400, 6
CAN_CALL = "#table[data-connected]:not([data-settling]) .call"


def first_visit(chromium: Browser, url: str, language: str, eager: bool) -> tuple[float, float, int, int]:
    """Seconds until the home page can be tapped and until a suit can be called, then bytes and files fetched."""
    # The site's CSP would refuse the scripts with which this watches the page.
    context = chromium.new_context(viewport={"width": 360, "height": 640}, locale=language, bypass_csp=True)
    page = context.new_page()
    device, sizes = context.new_cdp_session(page), []

    def count(event: dict[str, Any]) -> None:
        if event["encodedDataLength"]:
            sizes.append(event["encodedDataLength"])

    device.on("Network.loadingFinished", count)
    device.send("Network.enable")
    speed = KILOBITS_A_SECOND * 1000 / 8
    line = {"offline": False, "latency": ROUND_TRIP_MS, "downloadThroughput": speed, "uploadThroughput": speed}
    device.send("Network.emulateNetworkConditions", line)
    device.send("Emulation.setCPUThrottlingRate", {"rate": CPU_SLOWDOWN})

    began = time.perf_counter()
    page.goto(url, wait_until="commit")
    page.wait_for_function("performance.getEntriesByName('first-contentful-paint').length", polling=20)
    home = time.perf_counter() - began
    if not eager:
        page.wait_for_load_state()
    page.evaluate("document.querySelector('.hero .primary.big').click()")
    page.wait_for_url("**/t/**", wait_until="commit")
    page.wait_for_function("selector => document.querySelector(selector)", arg=CAN_CALL, polling=20)
    result = home, time.perf_counter() - began, int(sum(sizes)), len(sizes)
    context.close()
    return result


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--visits", type=int, default=5)
    parser.add_argument("--language", choices=("en", "ur", "hi"), default="en")
    parser.add_argument("--eager", action="store_true", help="tap as soon as the home page shows, before it has loaded")
    options = parser.parse_args()
    program = shutil.which("chromium-headless-shell") or shutil.which("chromium")
    with running(embedded=True) as stack, sync_playwright() as playwright:
        stack.start_site()
        chromium = playwright.chromium.launch(executable_path=program, args=["--no-proxy-server"])
        url = f"http://127.0.0.1:{stack.ports['serve']}/"
        # The first visit warms the server, and is left out.
        visits = [first_visit(chromium, url, options.language, options.eager) for _ in range(options.visits + 1)][1:]
    home, call, size, files = (median(column) for column in zip(*visits, strict=True))
    slowest = max(visit[1] for visit in visits)
    print(
        f"home page: {home:.1f} s; first call: {call:.1f} s (slowest {slowest:.1f}); "
        f"{size / 1000:.0f} KB in {files:.0f} files"
    )


if __name__ == "__main__":
    main()
