"""Roman Urdu and Persian, an address for each language, and reporting a phrase."""

import re
import subprocess
import sys
from datetime import UTC, datetime
from pathlib import Path

import django
import polib
import pytest
from django.conf import settings
from django.test import Client
from django.urls import reverse
from django.utils import translation

from accounts.names import is_reserved, look_alike
from courtpiece_site.core.languages import in_own_digits
from games.display.times import local_time, written
from games.events.pasted import read_names
from games.learn.search import search
from games.models import NightPlan, PhraseReport, Room
from games.rules import PRESETS, Rules
from tests.support.clubs import club_of
from tests.support.staff import moderator
from tests.support.tables import account, client_of

pytestmark = pytest.mark.django_db
ARABIC_SCRIPT = re.compile("[\u0600-\u06ff]")
CODES = dict(settings.LANGUAGES)


def opening_tag(response):
    return re.search(r'<html lang="([^"]*)" dir="(\w+)"', response.text).groups()


@pytest.mark.parametrize(
    ("asked", "tag"),
    [("ur-PK", ("ur", "rtl")), ("ur-Latn-PK", ("ur-Latn", "ltr")), ("fa-IR", ("fa", "rtl")), ("de", ("en", "ltr"))],
)
def test_a_browser_gets_its_language_in_its_direction(client, asked, tag):
    assert opening_tag(client.get("/", headers={"accept-language": asked})) == tag
    manifest = client.get("/manifest.webmanifest", headers={"accept-language": asked}).json()
    assert (manifest["lang"], manifest["dir"]) == tag


@pytest.mark.parametrize("written", ["ur-Latn", "ur-latn"])
def test_the_switch_takes_roman_urdu_in_either_case(client, written):
    client.post("/language/", {"language": written})
    assert opening_tag(client.get("/")) == ("ur-Latn", "ltr") and client.cookies["django_language"].value == "ur-latn"


def test_none_of_djangos_own_messages_falls_back_to_urdu_script():
    entries = [e for path in Path(django.__path__[0]).glob("**/ur/LC_MESSAGES/django.po") for e in polib.pofile(path)]
    assert len(entries) > 400
    with translation.override("ur-latn"):
        said = [str(local_time(datetime(2026, 3, 2, tzinfo=UTC), "day"))]
        for entry in entries:
            context = f"{entry.msgctxt}\x04" if entry.msgctxt else ""
            said.append(translation.gettext(context + entry.msgid))
            said.append(translation.ngettext(context + entry.msgid, context + entry.msgid_plural, 2))
    assert "Monday 2 March" in said[0] and list(filter(ARABIC_SCRIPT.search, said)) == []


def test_the_admin_is_in_english_for_a_reader_of_roman_urdu():
    page = client_of(moderator("chief")).get("/admin/", headers={"accept-language": "ur-Latn"})
    assert opening_tag(page) == ("en", "ltr")


@pytest.mark.parametrize("path", ["/rules/", "/rules/hokm/", "/glossary/"])
def test_the_rules_have_an_address_in_each_language_that_outranks_the_browser_and_changes_nothing(client, path):
    links = re.compile(r'hreflang="([^"]+)" href="http://testserver([^"]+)"')
    versions = dict(links.findall(client.get(path).text))
    assert list(versions) == ["x-default", "en", "ur", "ur-Latn", "hi", "fa"] and versions["x-default"] == path
    sitemap = client.get("/sitemap.xml").text
    for tag, address in list(versions.items())[1:]:
        page = client.get(address, headers={"accept-language": "hi"})
        assert opening_tag(page)[0] == tag and dict(links.findall(page.text)) == versions
        assert f'href="/{tag.lower()}/glossary/"' in page.text and f"testserver{address}<" in sitemap
        assert ('<button class="button slim" name="language"' in page.text) == (tag != "hi")
    assert "django_language" not in client.cookies
    assert 'href="/glossary/"' in client.get("/").text


@pytest.mark.parametrize("path", ["/fa/", "/fa/play/", "/fa/rules/none/", "/de/rules/", "/fa-IR/rules/", "/fa/admin/"])
def test_no_other_page_has_such_an_address(client, path):
    assert client.get(path).status_code == 404


@pytest.mark.parametrize(("back", "to"), [("/fa/rules/?a=1", "/rules/?a=1"), ("/fa//example.com/", "/"), ("/fa", "/")])
def test_the_switch_leaves_an_address_that_would_overrule_it(client, back, to):
    assert client.post("/language/", {"language": "hi", "next": back}, headers={"accept": "text/html"}).url == to


@pytest.mark.parametrize(("language", "rules"), [("fa", PRESETS["hokm"].rules), ("ur-Latn", Rules())])
def test_one_tap_plays_the_game_of_the_visitors_language(language, rules):
    Client(headers={"accept-language": language}).post("/play/")
    assert Rules.from_dict(Room.objects.get().rules) == rules


def test_either_keyboard_gives_the_same_name_and_finds_the_same_things():
    assert look_alike("علی کریمی", "علي كريمي") and look_alike("علی ۲", "علي 2") and not look_alike("علی", "ولی")
    assert is_reserved("كامپيوتر") and is_reserved("شما")
    assert search("پيك")[0].slug == search("پیک")[0].slug == "spades"
    with translation.override("fa"):
        assert search("حكم")[0].slug == "trump"
    account("ali", display_name="علي كريمي")
    staff = client_of(moderator("chief"))
    assert "علي كريمي" in staff.get("/admin/accounts/user/", {"q": "کریمی"}).text
    assert "علي كريمي" not in staff.get("/admin/accounts/user/", {"q": "ک.*("}).text
    first, again = read_names("علی و سارا\nعلي و رضا", [], in_pairs=True)
    assert (first.names, first.doubt, again.doubt) == (("علی", "سارا"), None, "twice")


def test_a_date_in_a_persian_message_is_solar_hijri():
    with translation.override("fa"):
        assert written(datetime(2026, 3, 21, 20, 30, tzinfo=UTC), "l j F Y, H:i") == "شنبه 1 فروردین 1405، 20:30"
        assert written(datetime(2025, 3, 20).date(), "j F Y") == "30 اسفند 1403"


def test_a_persian_message_has_persian_digits_except_in_names_and_codes():
    text = "\u2068Ali 2\u2069: 7–3، 4KQ7Z2، 62.5%"
    with translation.override("fa"):
        assert in_own_digits(text) == "\u2068Ali 2\u2069: ۷–۳، 4KQ7Z2، ۶۲.۵%"
    with translation.override("ur"):
        assert in_own_digits(text) == text


@pytest.mark.parametrize(
    ("page", "kept"),
    [
        ("/fa/rules/hokm/", "/rules/hokm/"),
        ("/t/ABC234/", "/t/<str:code>/"),
        ("/iam/aSecret/", "/iam/(?P<key>[0-9A-Za-z]+)/(?:.+)?$"),
        ("https://example.com/", ""),
    ],
)
def test_a_wrong_phrase_reaches_the_moderators_with_its_language_and_a_page_that_holds_no_secret(client, page, kept):
    note = {"phrase": "<b>دست</b>", "better": "دور"}
    client.post(f"/report/phrase/?page={page}", note, headers={"accept-language": "fa"})
    assert list(PhraseReport.objects.values_list("language", "page")) == [("fa", kept)]
    staff = client_of(moderator("chief"))
    assert "Wrong phrases reported this week" in staff.get("/admin/").text
    assert "&lt;b&gt;دست" in staff.get("/admin/games/phrasereport/").text


def test_a_report_from_an_address_with_a_language_is_about_that_language(client):
    link = re.search(r'href="([^"]*report/phrase[^"]*)"', client.get("/ur-latn/glossary/").text)[1]
    client.post(link, {"phrase": "patta"})
    client.post(link, {"phrase": "\u200c"})
    assert list(PhraseReport.objects.values_list("language", "page")) == [("ur-latn", "/glossary/")]
    assert "report/phrase" not in client.get("/glossary/").text


def test_too_many_reports_are_refused_with_the_words_kept(client):
    replies = [client.post("/report/phrase/", {"phrase": "my words"}) for _ in range(61)]
    assert (PhraseReport.objects.count(), replies[-1].status_code) == (60, 429) and "my words" in replies[-1].text


@pytest.mark.parametrize(
    ("translated", "fault"),
    [
        ("<b>%(name)s</b> ka rung nahi", None),
        ("", "not translated"),
        ("<b>%(name)s</b> ka turup nahi", "'trump' should be rung"),
        ("<b>%(name)s</b> ka rung nahin", "should be spelt nahi"),
        ("%(name)s ka rung nahi", "tags differ"),
        ("<b>aap</b> ka rung nahi", "placeholders differ"),
        ("<b>%(name)s</b> ka rung نہیں", "letters that the language does not use"),
    ],
)
def test_the_check_of_a_catalogue_finds_each_kind_of_fault_in_a_plural_too(tmp_path, translated, fault):
    english, catalogue = "<b>%(name)s</b> has no trump", polib.POFile()
    forms = {0: "<b>%(name)s</b> ka rung nahi", 1: translated}
    catalogue.append(polib.POEntry(msgid=english, msgid_plural=english + "s", msgstr_plural=forms))
    (tmp_path / "LC_MESSAGES").mkdir()
    catalogue.save(tmp_path / "LC_MESSAGES" / "django.po")
    terms = "foreign_letters = '[\\u0600-\\u06ff]'\n[terms]\ntrump = ['rung']\n[spellings]\nnahin = 'nahi'"
    (tmp_path / "terms.toml").write_text(terms)
    done = subprocess.run([sys.executable, "scripts/check_catalogues.py", tmp_path], capture_output=True, text=True)
    assert done.returncode == bool(fault) and (fault or "") in done.stderr


def test_a_persian_reader_begins_a_tournament_or_a_scorepad_with_hokm_and_picks_a_day_by_its_own_name(cast, clock):
    clock.move_to(datetime(2026, 3, 19, 12, tzinfo=UTC), tick=False)
    keeper, club = client_of(cast[0]), club_of(cast[0])
    keeper.cookies["django_language"] = "fa"
    assert "شنبه 1 فروردین</option>" in keeper.get(f"{club.get_absolute_url()}night/").text
    keeper.post(f"{club.get_absolute_url()}night/", {"day": "2026-03-21", "time": "20:00", "zone": "Asia/Tehran"})
    assert NightPlan.objects.get().first_day.isoformat() == "2026-03-21"
    assert re.search(r'value="hokm"[^>]* selected', keeper.get("/events/new/?people=8&minutes=120&where=online").text)
    assert re.search(r'value="hokm"[^>]* checked', keeper.get("/scorepad/").text)
    assert 'value="hokm 7" selected' in keeper.get(reverse("offline_scorepad")).text


@pytest.mark.parametrize(
    "row", ["علی ۰۹۱۲۳۴۵۶۷۸۹ با سارا", "علی or سارا +92 300-1234567", "۱. علی (0912) 345 6789، سارا"]
)
def test_a_phone_number_in_any_digits_is_no_part_of_a_pasted_name(row):
    assert read_names(row, [], in_pairs=True)[0].names == ("علی", "سارا")


@pytest.mark.parametrize(("query", "slug"), [("۱۰", "ten"), ("१०", "ten"), ("دولو", "two"), ("بي بي", "queen")])
def test_the_glossary_finds_hokms_names_and_any_digits(query, slug):
    assert search(query)[0].slug == slug
