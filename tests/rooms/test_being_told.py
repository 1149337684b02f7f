"""Nothing changes in silence, and there is always a way back."""

import pytest

from tests.support.clubs import club_of
from tests.support.ranked import finish
from tests.support.tables import (
    client_of,
    come_online,
    dealt,
    go_offline,
    guest,
    join,
    leave,
    lobby,
    look,
    page_of,
    tell,
    wait,
)

pytestmark = pytest.mark.django_db


def test_home_and_the_match_page_lead_back_to_the_room(cast):
    played, waiting, other = dealt(cast), lobby(cast), lobby(cast[:3], watchers_allowed=True)
    finish(played, winner=0)
    join(other, cast[3], "watcher")
    client = client_of(cast[3])
    assert all(room.get_absolute_url() in client.get("/").text for room in (played, waiting, other))
    assert played.get_absolute_url() in client.get(played.match.get_absolute_url()).text
    assert played.code not in client_of(guest("Esha")).get(played.match.get_absolute_url()).text
    leave(played, cast[3])
    assert played.code not in client.get("/").text + client.get(played.match.get_absolute_url()).text


def test_a_declined_request_is_told_until_it_is_made_again(cast):
    room = dealt(cast[:2])
    join(room, cast[3])
    tell(room, cast[0], f"decline {cast[3].pk}")
    assert "no seat for you just now" in page_of(room, cast[3])
    assert "no seat for you just now" not in join(room, cast[3]).text


@pytest.mark.parametrize("command", ["free {own}", "seat {other} 1"])
def test_somebody_whose_seat_is_taken_is_told_and_stays_in_a_locked_room(cast, command):
    room, esha = lobby(cast, locked=True), guest("Esha")
    room.members.create(user=esha)
    tell(room, cast[0], command.format(own=cast[1].pk, other=esha.pk))
    assert 'id="table"' in page_of(room, cast[1]) and "has freed your seat" in page_of(room, cast[1])
    tell(room, cast[1], "ask")
    tell(room, cast[0], f"seat {cast[1].pk} 1")
    assert "has freed your seat" not in page_of(room, cast[1])


def test_whoever_is_moved_or_stopped_from_watching_is_told(cast):
    room = lobby(cast[:3], watchers_allowed=True)
    join(room, cast[3], "watcher")
    tell(room, cast[0], "swap 0 1"), tell(room, cast[0], "watchers 0")
    told = [("moved you" in page_of(room, user), "stopped watchers" in page_of(room, user)) for user in cast]
    assert told == [(False, False), (True, False), (False, False), (False, True)]


def test_a_new_host_is_told_and_so_is_one_who_was_away(cast, clock):
    room = lobby(cast)
    come_online(room, *cast)
    leave(room, cast[0])
    assert "You are now the host" in page_of(room, cast[1])
    go_offline(room, cast[1])
    wait(room, clock, 301)
    assert "You are now the host" in page_of(room, cast[2])
    assert "somebody else is now the host" in page_of(room, cast[1])
    assert "You are now the host" not in page_of(room, cast[1])


def test_leaving_promises_a_way_back_only_where_there_is_one(cast):
    room = lobby(cast[:1], watchers_allowed=True)
    assert "the room will close" in page_of(room, cast[0])
    join(room, cast[1], "watcher")
    assert "will let you in again" in page_of(room, cast[1])
    tell(room, cast[0], "lock 1")
    assert "will let you in again" not in page_of(room, cast[1]) and "cannot come back" in page_of(room, cast[1])


def test_a_stopped_match_does_not_say_that_the_computer_is_playing(cast, clock):
    room = dealt(cast[:1], clock=20)
    come_online(room, cast[0])
    wait(room, clock, 60)
    assert look(room).halted
    assert "Paused until you are back" in page_of(room, cast[0])


def test_the_others_are_told_when_the_rules_change_and_only_then(cast):
    room, host = lobby(cast, toss=True), client_of(cast[0])
    host.post(f"/t/{room.code}/rules/", {"preset": "classic", "court_bonus": "on"})
    assert not cast[1].notices.exists()
    host.post(f"/t/{room.code}/rules/", {"preset": "hokm"})
    assert ["have been changed" in page_of(room, user) for user in cast] == [False, True, True, True]


def test_members_are_told_when_a_keeper_changes_their_clubs_name_or_its_tables_rules(cast):
    club, keeper = club_of(*cast), client_of(cast[0])
    client_of(cast[1]).post(f"/clubs/{club.pk}/sit/")
    keeper.post(f"/clubs/{club.pk}/rules/", {"preset": "hokm"})
    keeper.post(f"/clubs/{club.pk}/people/", {"name": "Dadi House"})
    page = page_of(club.rooms.get(), cast[1])
    assert "have been changed" in page and "It is now Dadi House" in page
