"""The admin speaks the moderator's language throughout."""

import html
import re

import pytest
from django.contrib import admin as django_admin
from django.utils.html import strip_tags

from games.models import RuleFeedback
from games.moderation.staff.actions import ACTIONS
from tests.moderation.test_access import pages, world  # noqa: F401 (a fixture)
from tests.support.staff import admin
from tests.support.tables import client_of

pytestmark = pytest.mark.django_db
# Names, ids, codes, cards, the zone, and what the fixture's people typed.
DATA = r"<i id.*?</i>|chief|rude|boss|player\d|Alia|Bilal|Chand|Dua|UTC|call:S|\b([a-z2-7]{16}|[A-Z0-9]{6}|\w[SHDC])\b"


def english_in(page):
    page = re.sub(r"<(script|style).*?</\1>", "", page, flags=re.DOTALL)
    labels = re.findall(r'(?:aria-label|placeholder|title|alt)="([^"]*)"|type="submit" value="([^"]*)"', page)
    text = html.unescape(strip_tags(page.replace("<", " <")) + " ".join(map("".join, labels)))
    return set(re.findall("[A-Za-z]{2,}", re.sub(DATA, "", text)))


@pytest.mark.parametrize("language", ["ur", "hi", "fa"])
def test_no_page_of_the_admin_has_english_on_it(world, language):  # noqa: F811
    client, found = client_of(admin("boss")), {}
    world.rows["rulefeedback"] = RuleFeedback.objects.create(text="رنگ")
    addresses = ["/admin/", *(address for address, readable in pages(world) if readable)]
    addresses += [f"/admin/{m._meta.app_label}/{m._meta.model_name}/?q=0" for m in django_admin.site._registry]
    addresses += ["/admin/accounts/user/?is_guest__exact=1"]
    for name, action in ACTIONS.items():
        target = action.target and world.rows[action.target._meta.model_name]
        addresses.append(f"/admin/do/{name}/" + (f"{target.pk}/" if target else ""))
    for address in addresses:
        if words := english_in(client.get(address, headers={"accept-language": language}).text):
            found[address] = words
    assert found == {}, "\n".join(f"{address} {sorted(words)}" for address, words in found.items())


def test_a_list_says_how_many_rows_it_has(world):  # noqa: F811
    assert "3 in all" in client_of(admin("boss")).get("/admin/games/logline/").text
