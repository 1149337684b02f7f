"""The socket of the pages that are not tables, and the salt that a table's socket brings."""

from contextlib import suppress

import pytest
from django.conf import settings
from websockets import ConnectionClosed
from websockets.sync.client import connect

from games.models import Notice, PushKey
from games.notices.whereabouts import Whereabouts, whereabouts
from tests.support.clubs import club_of
from tests.support.friends import add_member, answer, befriend, new_link, opened
from tests.support.site import eventually
from tests.support.sockets import session_of
from tests.support.tables import client_of, look

pytestmark = pytest.mark.shared_site


def open_socket(site, session, path="/ws/page/?zone=Asia/Calcutta"):
    cookie = {"Cookie": f"{settings.SESSION_COOKIE_NAME}={session}"}
    return connect(site.url.replace("http", "ws") + path, origin=site.url, additional_headers=cookie, proxy=None)


def closed_with(socket):
    with suppress(ConnectionClosed):
        while True:
            socket.recv(20)
    return socket.close_code


def test_it_marks_its_user_as_about_and_hears_only_of_their_own_notices(site, cast):
    club = club_of(*cast)
    befriend(*cast)
    answer(cast[0], cast[2], "invite")
    answer(cast[0], cast[1], "invite")
    notice = Notice.objects.get(user=cast[1])
    with open_socket(site, session_of(cast[1])) as socket:
        assert socket.recv(20) == f"notices {notice.pk}"
        assert whereabouts([cast[1].pk, cast[2].pk]) == {cast[1].pk: Whereabouts.ABOUT, cast[2].pk: Whereabouts.AWAY}
        assert club.players.get(user=cast[1]).zone == "Asia/Kolkata"
        # The site's own sweep finds that the invitation is no longer true.
        cast[0].seats.get().room.members.update(removed=True)
        assert socket.recv(20) == "notices"
        socket.send("anything")
        assert closed_with(socket) == 4003
    assert eventually(PushKey.objects.count) == 1


def test_neither_socket_is_for_a_visitor_or_for_a_browser_whose_link_was_replaced(site, cast):
    club = club_of(cast[0])
    nani, link = add_member(club, cast[0], "Nani")
    browser = opened(link)
    table = "/ws" + browser.post(f"/clubs/{club.pk}/sit/").url
    new_link(club, cast[0], nani)
    session = browser.cookies[settings.SESSION_COOKIE_NAME].value
    for arguments in (("nobody",), (session,), (session, table)):
        with open_socket(site, *arguments) as socket:
            assert closed_with(socket) == 4003


def test_a_tables_socket_may_bring_the_salt_and_a_page_with_old_scripts_is_told_to_reload(site, cast):
    address, room = "/ws" + client_of(cast[0]).post("/play/").url, cast[0].seats.get().room
    with open_socket(site, session_of(cast[0]), f"{address}?static=/static/old/") as socket:
        assert closed_with(socket) == 4003
    with open_socket(site, session_of(cast[0]), f"{address}?match={room.match_id}&salt=ab12") as socket:
        assert 'data-phase="calling"' in socket.recv(20)
    assert look(room).match.salts == ["ab12", "", "", ""]
