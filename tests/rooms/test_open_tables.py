"""Tables that are open to anyone, and the home page's counts."""

import pytest

from courtpiece_site.core.refusals import Refused
from games.home import activity
from games.ranked import queueing
from tests.support.staff import done, moderator
from tests.support.tables import (
    account,
    client_of,
    come_online,
    dealt,
    from_example,
    go_offline,
    lobby,
    look,
    solo,
    tell,
)
from tests.support.words import words

pytestmark = pytest.mark.django_db


def home(client):
    activity.count.cache_clear()
    return client.get("/")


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


def test_a_stranger_sits_down_in_one_tap_in_mid_match_and_the_host_is_told(cast, client):
    room = dealt([cast[0]])
    come_online(room, cast[0])
    assert room.code not in home(client).text
    opened(room, cast[0])
    assert "3 seats free" in home(client).text
    client.post(f"/t/{room.code}/join/")
    assert len(look(room).player_seats) == 2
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
    assert bar == "banned" or "data-open-table" not in home(client).text
    client.post(f"/t/{room.code}/join/")
    assert len(look(room).player_seats) == 1


def test_four_people_between_matches_are_playing(cast, client):
    come_online(from_example(cast, "blind-call", stop=99, target=1)[0], *cast)
    assert "Playing now: <b>4</b>" in client.get("/").text
