"""Tables that are open to anyone, and the home page's counts."""

from functools import partial

import pytest
from django.test import Client

from courtpiece_site.core.refusals import Refused
from games.home import activity
from games.models import Room
from games.ranked import queueing
from tests.support.races import race
from tests.support.ranked import finish
from tests.support.staff import done, moderator
from tests.support.tables import (
    account,
    client_of,
    come_online,
    dealt,
    from_example,
    go_offline,
    guest,
    leave,
    lobby,
    look,
    page_of,
    solo,
    tell,
    wait,
)
from tests.support.words import words

pytestmark = pytest.mark.django_db


def home(client):
    activity.count.cache_clear()
    return client.get("/")


def play_online(user):
    return Room.objects.get(code=client_of(user).post("/online/").url.split("/")[2])


def opened(room, host):
    come_online(room, host)
    tell(room, host, "listed 1")
    return room


def test_the_counts_are_of_people_who_are_there(cast, client):
    assert "Nobody is playing just now" in home(client).text
    playing, waiting = dealt(cast[:2]), lobby([cast[2]])
    solo(cast[3])
    come_online(playing, *cast[:2])
    come_online(waiting, cast[2])
    queueing.join(account("esha"), "classic")
    assert "Playing now: 2 Waiting for a game: 2" in words(home(client))
    go_offline(playing, cast[1])
    assert "Playing now: 1" in words(home(client))


def test_a_stranger_sits_down_in_one_tap_in_mid_match_and_the_host_is_told(cast, client, clock):
    room = dealt([cast[0]])
    come_online(room, cast[0])
    assert play_online(cast[1]) != room
    clock.shift(60)
    opened(room, cast[0])
    assert client.post("/online/").url == room.get_absolute_url()
    Client().post(f"/t/{room.code}/join/")
    assert len(look(room).player_seats) == 3
    assert cast[0].notices.get().event == "dropped_in"


def test_only_the_host_of_a_friends_table_opens_it(cast):
    for room, user in ((lobby(cast[:2]), cast[1]), (solo(cast[0]), cast[0])):
        with pytest.raises(Refused):
            opened(room, user)


@pytest.mark.parametrize("bar", ["blocks", "is blocked", "removed", "locked", "locked by staff", "banned"])
def test_what_keeps_somebody_out_of_a_room_keeps_them_from_an_open_table(cast, bar):
    host, stranger = cast[0], account("esha")
    room, client = opened(lobby([host]), host), client_of(stranger)
    if bar == "removed":
        client.post(f"/t/{room.code}/join/")
    {
        "blocks": lambda: stranger.blocked.add(host),
        "is blocked": lambda: host.blocked.add(stranger),
        "removed": lambda: tell(room, host, f"remove {stranger.pk}"),
        "locked": lambda: tell(room, host, "lock 1"),
        "locked by staff": lambda: done(moderator(), "lock", room),
        "banned": lambda: done(moderator(), "ban", stranger, length=1),
    }[bar]()
    client.post("/online/")
    client.post(f"/t/{room.code}/join/")
    assert len(look(room).player_seats) == 1


def test_four_people_between_matches_are_playing(cast, client):
    come_online(from_example(cast, "blind-call", stop=99, target=1)[0], *cast)
    assert "Playing now: <b>4</b>" in client.get("/").text


def test_play_online_starts_with_computers_and_takes_people_as_they_come(cast, clock):
    room = play_online(cast[0])
    assert look(room).running and "Computers fill the empty seats until people come" in page_of(room, cast[0])
    assert [play_online(user) for user in (cast[0], *cast[1:])] == [room] * 4
    assert len(look(room).player_seats) == 4 and play_online(guest("Esha")) != room
    assert (
        "Computers fill the empty seats until people come"
        not in page_of(room, cast[0]).split('id="asks"')[1].split("</div>")[0]
    )


def test_play_online_prefers_the_fullest_table_and_passes_over_one_that_nobody_is_at(cast, clock):
    deserted = play_online(guest("Esha"))
    clock.shift(31)
    quiet, fuller = opened(lobby(cast[:1]), cast[0]), opened(lobby(cast[1:3]), cast[1])
    assert [play_online(guest(name)) for name in ("Farid", "Gul", "Hina")] == [fuller, fuller, quiet]
    assert len(look(deserted).player_seats) == 1


@pytest.mark.django_db(transaction=True)
def test_two_who_tap_at_once_end_at_one_table(cast):
    race(*(partial(play_online, user) for user in cast))
    assert len(look(Room.objects.get()).player_seats) == 4


def test_whoever_opened_the_table_can_leave_and_the_others_play_on_and_again(cast, clock):
    room = play_online(cast[0])
    come_online(play_online(cast[1]), *cast[:2])
    leave(room, cast[0])
    assert look(room).running and look(room).room.host is None
    finish(room, 0)
    tell(room, cast[1], "start")
    assert look(room).running
    leave(room, cast[1])
    assert look(room).room.closed_at


def test_a_seat_whose_player_has_gone_is_freed_for_the_next_to_come(cast, clock):
    room = play_online(cast[0])
    come_online(play_online(cast[1]), *cast[:2])
    finish(room, 0)
    go_offline(room, cast[1])
    wait(room, clock, 119)
    assert look(room).seat_of(cast[1].pk)
    wait(room, clock, 2)
    assert not look(room).seat_of(cast[1].pk) and "your seat was freed" in client_of(cast[1]).get("/").text
