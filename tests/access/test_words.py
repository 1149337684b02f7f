"""No player's page has words that escaped translation. Lint checks the catalogues, and this the pages themselves."""

import html
import re

import pytest
from django.utils.html import strip_tags

from tests.access.cast import ROLES
from tests.access.test_addresses import TABLE, everything, rows, send  # noqa: F401 (a fixture)

pytestmark = pytest.mark.django_db
# Code, what people typed, and whatever is marked as another language.
NOT_OURS = r"<(script|style|code|bdi|textarea|option)\b.*?</\1>|<(button|p|span|i)\b[^>]* lang=.*?</\2>"
ADDRESSES = r"https?://\S+|\b([a-z2-7]{16}|[A-Z0-9]{6}|\w[SHDC])\b"
PEOPLE = "Owner Friend Removed Dropin Banned Cousin Watcher partner Alia Bilal Chand Dua Nani Khan Manzil Eid Cup"
PHONE_MENUS = "Safari Share Install Add to Home Screen screen"
NAMES = set(f"{PEOPLE} {PHONE_MENUS} English Roman Urdu اردو فارسی AI CSV JSON JavaScript QR UTC testserver".split())


def words_of(site, language):
    """For each page, its text as the first role who may read it gets it."""
    for method, address, form, allowed in rows("\n".join(map(str.strip, TABLE.values())), site.addresses):
        if method == "GET" and allowed:
            client = site.clients["owner" if "owner" in allowed else next(role for role in ROLES if role in allowed)]
            client.cookies["django_language"] = language
            page, _written = send(client, method, address, form)
            del client.cookies["django_language"]
            has_own_language = re.match("/iam/.|/language/offer/", address)
            if page.status_code == 200 and page["Content-Type"].startswith("text/html") and not has_own_language:
                text = re.sub(NOT_OURS, " ", page.text, flags=re.DOTALL)
                labels = " ".join(re.findall(r'(?:aria-label|placeholder|title|alt)="([^"]*)"', text))
                yield address, re.sub(ADDRESSES, " ", html.unescape(strip_tags(text.replace("<", " <")) + labels))


@pytest.mark.parametrize("language", ["ur", "fa"])
def test_no_page_has_english_on_it(everything, language):  # noqa: F811
    """Every catalogue has the same strings. Of these two, only Persian also has Django's and allauth's whole."""
    found = {at: set(re.findall("[A-Za-z]{2,}", text)) - NAMES for at, text in words_of(everything, language)}
    assert len(found) > 60
    assert {address: words for address, words in found.items() if words} == {}


def test_no_page_in_roman_urdu_has_urdu_script_on_it(everything):  # noqa: F811
    found = {at: set(re.findall("[\u0600-\u06ff]+", text)) - NAMES for at, text in words_of(everything, "ur-latn")}
    assert {address: words for address, words in found.items() if words} == {}
