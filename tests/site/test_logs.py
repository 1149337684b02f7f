import logging
from io import StringIO

import pytest
from django.db import OperationalError
from django.test import Client

from accounts import bans
from games.live.tasks import sweep
from tests.support.tables import ONE_ROUND, come_online, dealt, play_out

pytestmark = pytest.mark.django_db


@pytest.fixture
def log(monkeypatch):
    """What the site's own handler writes."""
    (console,) = (handler for handler in logging.root.handlers if handler.name == "console")
    monkeypatch.setattr(console, "stream", StringIO())
    return console.stream


@pytest.mark.parametrize("page", ["/accounts/password/reset/key/", "/accounts/move/", "/ranked/with/"])
@pytest.mark.parametrize(
    ("error", "status"), [(OperationalError, "Service Unavailable"), (LookupError, "Internal Server Error")]
)
def test_a_request_that_fails_is_logged_without_its_links_secret_or_its_password(log, monkeypatch, page, error, status):
    def fail(request):
        raise error

    monkeypatch.setattr(bans, "known_user", fail)
    monkeypatch.setattr(bans, "STILL_OPEN", ())
    Client(raise_request_exception=False).post(f"{page}1-hush/", {"password1": "hush hush"})
    assert f"{status}: {page}" in log.getvalue() and error.__name__ in log.getvalue()
    assert "hush" not in log.getvalue()


def test_a_match_leaves_nothing_in_the_log(log, cast, clock):
    room = dealt(cast[:2], ONE_ROUND)
    come_online(room, *cast[:2])
    sweep()
    play_out(room, clock)
    assert log.getvalue() == ""
