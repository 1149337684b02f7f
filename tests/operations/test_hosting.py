"""The site's own pages, and what an admin sets and sees."""

import re
from datetime import timedelta

import pytest
from django.utils import timezone

from games.chat import user_data as chat_data
from games.live import lateness
from games.models import LogLine, Match
from games.operations import status
from scripts.servers import free_port
from tests.support.staff import admin, do, done, moderator
from tests.support.tables import account, client_of, come_online, dealt, solo, wait

pytestmark = pytest.mark.django_db
PAGES = ("/about/", "/privacy/", "/terms/")


@pytest.mark.parametrize("path", PAGES)
def test_each_page_is_linked_and_in_every_language(client, path):
    assert f'href="{path}"' in client.get("/").text
    assert f'href="{path}"' in client.get("/accounts/signup/").text
    pages = [client.get(path, headers={"accept-language": code}).text for code in ("en", "ur", "hi", "fa", "ur-latn")]
    # Roman Urdu borrows some titles from English.
    assert len({re.search("<h1>(.*)</h1>", page)[1] for page in pages[:4]}) == 4
    assert len({re.search("(?s)</h1>.*?<p>(.*?)</p>", page)[1] for page in pages}) == 5


def test_the_privacy_page_goes_by_the_periods_in_the_code(client, monkeypatch):
    assert "14 days. If a message" in client.get("/privacy/").text
    monkeypatch.setattr(chat_data, "MESSAGES_KEPT", timedelta(days=3))
    assert "3 days. If a message" in client.get("/privacy/").text


def test_an_admin_names_the_site_and_gives_a_contact(client):
    details = {"name": "Rung <Club>", "contact": "<b>host@example.org"}
    assert do(moderator(), "site-details", **details).status_code == 403
    done(admin(), "site-details", **details)
    for path in ("/about/", "/accounts/password/reset/"):
        page = client.get(path).text
        assert "Rung &lt;Club&gt;" in page and "host@example.org" in page
        assert "<b>host" not in page and "reset_link" not in page
    assert client.get("/manifest.webmanifest").json()["name"] == "Rung <Club>"


def test_an_admin_makes_a_reset_link_that_is_shown_once_and_never_logged(client):
    esha, staff = account("Esha"), client_of(admin())
    assert do(moderator(), "reset-link", esha).status_code == 403
    page = staff.post(f"/admin/do/reset-link/{esha.pk}/", {"reason": "Asked by phone"}, follow=True).text
    link = re.search(r"/accounts/password/reset/key/[\w-]+/", page)[0]
    assert link not in staff.get("/admin/").text and link not in str(LogLine.objects.values())
    client.post(client.get(link).url, {"password1": "seven tricks first", "password2": "seven tricks first"})
    esha.refresh_from_db()
    assert esha.check_password("seven tricks first")


def test_the_front_page_says_whether_mail_works(settings, mailoutbox):
    staff = client_of(admin())
    assert "Send a test mail" not in staff.get("/admin/").text
    settings.MAIL_IS_CONFIGURED = True
    assert "Working" in staff.post("/admin/test-mail/", {"address": "host@example.org"}, follow=True).text
    assert mailoutbox[0].to == ["host@example.org"]
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", free_port()
    assert "Connection refused" in staff.post("/admin/test-mail/", {"address": "host@example.org"}, follow=True).text


def test_the_front_page_counts_players_matches_tables_and_late_turns(cast, clock, monkeypatch):
    monkeypatch.setattr(lateness, "recorder", lateness.Recorder())
    Match.objects.filter(room=dealt(cast)).update(began_at=timezone.now() - timedelta(days=1))
    rooms = [solo(cast[0], caller=1), solo(cast[0])]
    come_online(rooms[0], cast[0])
    clock.move_to(rooms[0].due_at + timedelta(seconds=2), tick=False)
    wait(rooms[0], clock, 0)
    lateness.recorder.store_if_due()

    shown = status.summary()
    assert [(day.matches, day.players) for day in shown["days"][-3:]] == [(0, 0), (1, 4), (2, 1)]
    assert (shown["tables"], shown["late_this_hour"]) == (1, {"mean": 2000, "worst": 2000})
    assert "How the site is doing" in client_of(admin()).get("/admin/").text
    assert "How the site is doing" not in client_of(moderator()).get("/admin/").text
