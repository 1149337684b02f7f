"""A crowd of sockets, at the real server."""

from types import SimpleNamespace

import pytest
from playwright.sync_api import expect
from websockets import InvalidStatus

from courtpiece_site.core.admission import OPENING_AT_ONCE
from games.live.consumer import WAIT
from games.live.editing import editing
from tests.support.sockets import Socket, session_of
from tests.support.tables import dealt

pytestmark = pytest.mark.shared_site


def test_a_crowd_waits_at_the_door_and_is_let_in_without_trying_again(site, cast):
    room, sessions = dealt(cast), [session_of(user) for user in cast]
    # While the room is locked, nobody finishes arriving.
    with editing(room.pk):
        first = [Socket(site, room, None, session=sessions[0]) for _socket in range(OPENING_AT_ONCE)]
        leavers = [Socket(site, room, None, session=sessions[1]) for _socket in range(OPENING_AT_ONCE)]
        stayers = [Socket(site, room, None, session=sessions[2]) for _socket in range(OPENING_AT_ONCE + 1)]
        assert {socket.read() for socket in leavers + stayers} == {WAIT}
        for socket in leavers:
            socket.connection.close()
    assert [socket.ready().state("seat") for socket in first + stayers] == ["0"] * len(first) + ["2"] * len(stayers)
    assert WAIT not in Socket(site, room, cast[3]).ready().messages


def test_a_page_that_is_kept_waiting_says_so_and_then_plays(browser, site, cast):
    room, session = dealt(cast), session_of(cast[1])
    page = browser.page(cast[0], "/")
    with editing(room.pk):
        for _socket in range(OPENING_AT_ONCE):
            Socket(site, room, None, session=session)
        page.goto(site.url + room.get_absolute_url())
        expect(page.locator(".connection")).to_be_visible()
    expect(page.locator(".connection")).to_be_hidden()
    page.locator("#calls button").first.click()
    expect(page.locator("#hand button")).to_have_count(13)


def test_a_socket_to_no_table_is_refused(site, cast):
    with pytest.raises(InvalidStatus, match="403"):
        Socket(site, SimpleNamespace(code="no/such"), cast[0])
