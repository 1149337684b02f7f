"""Actions against a running site: open sockets, and two moderators at the same moment."""

from functools import partial
from urllib.parse import urlencode
from urllib.request import Request

from django.conf import settings

from games.models import Case, LogLine, Rating
from games.moderation.cases import Occasion, file_report
from games.moderation.voiding import void
from tests.support.races import race
from tests.support.ranked import accounts, finish, ranked_room
from tests.support.site import fetch
from tests.support.sockets import Socket, session_of
from tests.support.staff import moderator
from tests.support.tables import dealt, solo


def test_of_two_voids_at_once_one_counts(site):
    room = ranked_room(accounts(4))
    finish(room, 0)
    room.match.refresh_from_db()
    assert race(*(partial(void, moderator(f"racer{n}"), room.match, "Collusion") for n in range(3))) == 1
    assert {(round(r.mu, 6), round(r.sigma, 6), r.matches, r.wins) for r in Rating.objects.all()} == {(1500, 200, 0, 0)}
    assert LogLine.objects.filter(action="void").count() == 1


def test_reports_that_come_together_make_one_case(site, cast):
    assert race(*(partial(file_report, each, cast[0], "abuse", "", Occasion()) for each in cast[1:])) == 3
    assert Case.objects.get(user=cast[0]).reports.count() == 3


def post(site, staff, address):
    """Through the server itself, since only its own process reaches a one-process site's sockets."""
    token = "t" * 32
    cookies = f"{settings.SESSION_COOKIE_NAME}={session_of(staff)}; csrftoken={token}"
    form = urlencode({"csrfmiddlewaretoken": token, "reason": "Be civil", "length": 1}).encode()
    fetch(Request(f"{site.url}/admin/do/{address}/", form, {"Cookie": cookies})).close()


def test_a_socket_is_shut_to_the_removed_the_banned_and_a_closed_room(site, cast):
    staff, room, alone = moderator(), dealt(cast), solo(cast[2])
    sockets = [Socket(site, room, user).ready() for user in cast]
    elsewhere = Socket(site, alone, cast[2]).ready()
    post(site, staff, f"remove-player/{room.members.get(user=cast[1]).pk}")
    assert sockets[1].close_code() == 4003
    post(site, staff, f"ban/{cast[2].pk}")
    assert sockets[2].close_code() == elsewhere.close_code() == Socket(site, alone, cast[2]).close_code() == 4003
    post(site, staff, f"reset-name/{cast[3].pk}")
    sockets[0].until(lambda socket: "Guest" in socket.parts["seat3"])
    post(site, staff, f"close/{room.pk}")
    assert sockets[0].close_code() == 4003
