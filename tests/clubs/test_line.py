"""Six come to a club's table."""

import pytest

from games.live.editing import editing
from games.live.errors import Stale
from games.live.matches import end_match
from games.models import Ending
from tests.support.clubs import change, club_of
from tests.support.tables import client_of, come_online, guest, leave, look, page_of, tell

pytestmark = pytest.mark.django_db


@pytest.fixture
def six(cast):
    return [*cast, guest("Esha"), guest("Farid")]


@pytest.fixture
def room(six, clock):
    club = club_of(*six)
    for user in six:
        client_of(user).post(f"/clubs/{club.pk}/sit/")
        come_online(club.rooms.get(), user)
        clock.shift(1)
    return club.rooms.get()


def play(room, host, winner, clock):
    tell(room, host, "start")
    clock.shift(60)
    with editing(room.pk) as table:
        end_match(table, Ending.FINISHED, winner)


def seated(room):
    return [seat.user and seat.user.name for seat in look(room).seats]


def test_everybody_sees_who_is_waiting_and_who_is_next(room, six):
    tell(room, six[0], "start")
    assert all("Waiting to play: Esha, Farid" in page_of(room, user) for user in six)
    assert "You are next" in page_of(room, six[4]) and "number 2 in line" in page_of(room, six[5])
    assert "Waiting to play" in client_of(six[1]).get(room.club.get_absolute_url()).text
    tell(room, six[4], "just-watch")
    assert "You are next" in page_of(room, six[5]) and "Waiting to play: Farid" in page_of(room, six[0])


def test_losers_go_out_and_are_next_in(room, six, clock):
    assert seated(room) == ["Alia", "Chand", "Bilal", "Dua"]
    play(room, six[0], 0, clock)
    assert "Losers out" in page_of(room, six[0]) and "Losers out" not in page_of(room, six[1])
    tell(room, six[0], "swap-in losers")
    with pytest.raises(Stale):
        tell(room, six[0], "swap-in losers")
    assert seated(room) == ["Alia", "Esha", "Bilal", "Farid"]
    assert "You sit out" in page_of(room, six[2]) and "Your wait is over" in page_of(room, six[4])
    assert "Waiting to play: Chand, Dua" in page_of(room, six[0])


def test_going_out_by_time_gives_everybody_the_same_share(room, six, clock):
    out = []
    for _match in range(3):
        play(room, six[0], 0, clock)
        tell(room, six[0], "swap-in longest")
        out.append({user.name for user in six} - set(seated(room)))
    assert out == [{"Alia", "Bilal"}, {"Chand", "Dua"}, {"Esha", "Farid"}]


def test_the_next_in_line_takes_a_seat_that_comes_free(room, six):
    tell(room, six[0], "start")
    leave(room, six[3])
    assert seated(room) == ["Alia", "Chand", "Bilal", "Esha"]


def test_those_who_wait_can_meet_at_a_second_table(room, six):
    tell(room, six[0], "start")
    address = f"/clubs/{room.club_id}/sit/"
    second = client_of(six[4]).post(address, {"table": "other"}).url
    assert "A second table has opened" in page_of(room, six[5])
    assert client_of(six[5]).post(address, {"table": "other"}).url == second != room.get_absolute_url()
    assert "Waiting to play" not in page_of(room, six[0])


def test_somebody_who_is_removed_is_told_that_and_nothing_more_about_the_table(room, six, clock):
    play(room, six[0], 0, clock)
    tell(room, six[0], "swap-in losers")
    assert "You sit out" in client_of(six[2]).get("/").text
    change(room.club, six[0], "remove", six[2])
    page = client_of(six[2]).get(room.club.get_absolute_url()).text
    assert "Only a keeper can bring you back" in page and "You sit out" not in page
