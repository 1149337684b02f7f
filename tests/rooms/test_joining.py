import re
from contextlib import contextmanager

import pytest
from django.db import DatabaseError, connection, transaction
from hypothesis import given
from hypothesis import strategies as st

from games.models import Room
from games.room_base.codes import read_code
from tests.support.tables import client_of, come_online, dealt, guest, lobby, look, solo, tell

db = pytest.mark.django_db


@contextmanager
def writes_forbidden():
    sqlite = connection.vendor == "sqlite"
    with connection.cursor() as cursor:
        try:
            with transaction.atomic():
                cursor.execute("PRAGMA query_only = ON" if sqlite else "SET TRANSACTION READ ONLY")
                yield
        finally:
            if sqlite:
                cursor.execute("PRAGMA query_only = OFF")


def join(client, room, name="Esha", role="player"):
    return client.post(f"/t/{room.code}/join/", {"name": name, "as": role}, follow=True)


@pytest.mark.parametrize(
    "typed",
    [
        "k7m4xq",
        " K7M 4XQ ",
        "k7m-4xq",
        "K7M–4XQ\u200f",
        "K۷M४XQ",
        "Ｋ７Ｍ４ＸＱ",
        "https://cards.example.org/t/k7m4xq/?fbclid=abc",
        "Come and play Rung with me: http://192.168.1.5:8000/t/K7M4XQ.",
        "Room K7M4XQ",
        "Please, friend: k7m 4xq",
        "کمرہ K7M4XQ۔",
        "https://l.example.com/t/go?u=https%3A%2F%2Fcards.example.org%2Ft%2FK7M4XQ%2F&h=AT0abc",
        "https://a.example/?q=https%3A%2F%2Fb.example%2F%3Fu%3Dhttp%253A%252F%252Fc%252Ft%252Fk7m4xq",
    ],
)
def test_a_code_is_read_however_it_is_typed(typed):
    assert read_code(typed) == "K7M4XQ"


@pytest.mark.parametrize("junk", [")", ",", "۔", "\u200f", ").", ",come", ")/"])
def test_a_link_opens_with_whatever_a_chat_app_took_along(client, cast, junk):
    room = dealt(cast)
    for link in (room.get_absolute_url(), room.match.get_absolute_url(), "/rules/"):
        assert client.get(link + junk).url == link
    assert 'name="code"' in client.get("/t/AAAAAA/" + junk).text


@given(st.text())
def test_anything_else_is_no_code_or_a_plain_one(typed):
    code = read_code(typed)
    assert code is None or (len(code) == 6 and code.isascii() and code.isalnum())


@db
def test_inviting_asks_a_guest_for_a_name_once(client):
    assert client.post("/invite/").url == "/invite/"
    assert "Choose another" in client.post("/invite/", {"name": "Computer"}).text
    client.post("/invite/", {"name": "  عالیہ "})
    room = Room.objects.get()
    assert (room.host.name, room.clock, room.toss) == ("عالیہ", 60, True)
    assert client.post("/invite/").url == Room.objects.latest("pk").get_absolute_url() != room.get_absolute_url()


def test_opening_the_link_shows_the_rules_and_a_preview_and_changes_nothing(client, cast):
    room = lobby(cast[:1])
    with writes_forbidden():
        page = client.get(f"/t/{room.code.lower()}/").text
    with pytest.raises(DatabaseError, match=r"read.?only"), writes_forbidden():
        join(client, room)
    assert 'property="og:title" content="\u2068Alia\u2069 invites you to play Rung"' in page
    assert "Taking the first seven tricks is a Court." in page


def test_friends_take_the_computers_seats_partner_first_until_the_table_is_full(client, cast):
    room = lobby(cast[:1])
    for user in cast[1:]:
        join(client_of(user), room, user.name)
    assert [seat.user for seat in look(room).seats] == [cast[0], cast[2], cast[1], cast[3]]
    refused = join(client, room)
    assert refused.status_code == 409
    assert "no seat free" in refused.text


def test_nobody_enters_a_locked_room_a_solo_game_or_a_room_they_were_removed_from(client, cast):
    locked, removing = lobby(cast[:1], locked=True), lobby(cast[:2])
    tell(removing, cast[0], f"remove {cast[1].pk}")
    for room, reason in ((locked, "locked"), (solo(cast[0]), "private"), (removing, "removed")):
        response = join(client_of(cast[1]), room)
        assert response.status_code == 403
        assert reason in response.text
        assert not look(room).admits(cast[1].pk)


def test_watching_needs_the_hosts_leave(cast):
    room, client = dealt(cast[:2]), client_of(cast[3])
    assert join(client, room, role="watcher").status_code == 403
    tell(room, cast[0], "watchers 1")
    page = join(client, room, role="watcher").text
    assert 'id="table"' in page
    assert "data-card" not in page
    tell(room, cast[0], "watchers 0")
    assert 'id="table"' not in client.get(room.get_absolute_url()).text
    assert client.get(f"/t/{room.code}/scores/").status_code == 403


def test_a_late_friend_takes_a_computers_seat_only_with_the_hosts_consent(cast):
    room, client = dealt(cast[:2]), client_of(cast[3])
    assert "The host has been asked" in join(client, room).text
    assert "HX-Refresh" not in client.get(f"/t/{room.code}/asking/")
    assert not look(room).admits(cast[3].pk)

    tell(room, cast[0], f"seat {cast[3].pk} 3")

    assert "HX-Refresh" in client.get(f"/t/{room.code}/asking/")
    parts = look(room).match.participants.filter(seat=3).order_by("pk").values_list("user", "from_seq", "to_seq")
    assert list(parts) == [(None, 0, 1), (cast[3].pk, 1, None)]


def test_wrong_guesses_are_limited_but_never_shut_a_player_out_of_their_own_room(client, cast):
    room = lobby(cast[:1])
    assert {client.get("/t/", {"code": "AAAAAA"}).status_code for _guess in range(60)} == {404}
    assert client.get("/t/AAAAAA/").status_code == client.get(room.get_absolute_url()).status_code == 429
    assert client_of(cast[0]).get(room.get_absolute_url()).status_code == 200


@pytest.mark.parametrize(
    ("public", "network", "host", "link"),
    [
        ("https://cards.example.org", "", "localhost", "https://cards.example.org"),
        ("", "http://192.168.1.5:8000", "127.0.0.1:8000", "http://192.168.1.5:8000"),
        ("", "", "rung.test:8000", "http://rung.test:8000"),
        ("", "", "127.0.0.1:8000", None),
    ],
)
def test_an_invitation_is_an_address_that_friends_can_reach_or_says_that_it_is_not(
    cast, settings, public, network, host, link
):
    settings.PUBLIC_URL, settings.NETWORK_URL = public, network
    room = lobby(cast[:1])
    page = client_of(cast[0]).get(room.get_absolute_url(), headers={"host": host}).text
    assert f'value="{link or "http://" + host}/t/{room.code}/"' in page
    assert ("Only this computer can open this link" in page) == (link is None)


def test_the_home_page_offers_to_resume_or_give_up_a_solo_game(cast):
    room, client = solo(cast[0]), client_of(cast[0])
    come_online(room, cast[0])
    assert room.get_absolute_url() in client.get("/").text
    assert client_of(guest("Esha")).post(f"/t/{room.code}/leave/").status_code == 403
    assert client.get(f"/t/{room.code}/leave/").status_code == 405

    client.post(f"/t/{room.code}/leave/")

    assert (look(room).match.ending, look(room).match.winner) == ("resigned", 1)
    assert room.get_absolute_url() not in client.get("/").text


@db
def test_giving_up_from_the_home_page_asks_first(cast):
    room = solo(cast[0])
    (question,) = re.findall('<details class="confirm">.*?</details>', client_of(cast[0]).get("/").text, re.DOTALL)
    assert "will count as lost" in question and f'action="/t/{room.code}/leave/"' in question
