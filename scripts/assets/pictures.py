"""Draws the home-screen icons and the link preview with Chromium: python scripts/assets/pictures.py"""

import shutil
from pathlib import Path

from playwright.sync_api import sync_playwright

HERE = Path(__file__).resolve().parent
ART = HERE.parent.parent / "static" / "art"

with sync_playwright() as playwright:
    page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
    page.goto((HERE / "pictures.html").as_uri(), wait_until="networkidle")
    page.locator("#preview").screenshot(path=ART / "preview.jpg", quality=80)
    for size in (192, 512):
        page.locator("#icon").evaluate("(icon, size) => icon.style.width = icon.style.height = `${size}px`", size)
        page.locator("#icon").screenshot(path=ART / f"icon-{size}.png")
