"""Signing out, a change of password and deletion end open sockets on the real server."""

from urllib.parse import urlencode
from urllib.request import Request

import pytest
from django.conf import settings

from games.live.consumer import RELOAD
from tests.support.site import fetch
from tests.support.sockets import Socket
from tests.support.tables import account, solo

pytestmark = pytest.mark.shared_site
PASSWORD = "seven tricks first"
CHANGE = {"oldpassword": PASSWORD, "password1": "another long one", "password2": "another long one"}


def post(site, session, path, fields):
    token = "a" * 32
    cookie = f"{settings.SESSION_COOKIE_NAME}={session}; csrftoken={token}"
    fetch(Request(site.url + path, urlencode(fields | {"csrfmiddlewaretoken": token}).encode(), {"Cookie": cookie}))


@pytest.mark.parametrize(
    ("path", "fields", "everywhere"),
    [("logout", {}, False), ("password/change", CHANGE, True), ("delete", {"password": PASSWORD}, True)],
)
def test_open_sockets_end(site, path, fields, everywhere):
    user = account("user-" + path[:6], password=PASSWORD)
    room = solo(user)
    here, elsewhere = (Socket(site, room, user).ready() for _device in range(2))

    post(site, here.session, f"/accounts/{path}/", fields)

    assert here.close_code() == RELOAD
    if everywhere:
        assert elsewhere.close_code() == RELOAD
        assert Socket(site, room, user, session=elsewhere.session).close_code() == RELOAD
    else:
        assert len(elsewhere.play("call:S").hand) == 13
