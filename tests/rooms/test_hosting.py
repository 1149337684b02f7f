from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.models import User
from courtpiece_site.core.refusals import Forbidden, Refused
from games.history.records import record_of
from games.live.outages import forgive
from games.models import Match, Message, Room
from games.room_base.tidying import tidy
from games.rules import check_record
from tests.support.ranked import finish
from tests.support.tables import (
    ONE_ROUND,
    client_of,
    come_online,
    dealt,
    go_offline,
    guest,
    lobby,
    look,
    play_out,
    solo,
    tell,
    wait,
)

pytestmark = pytest.mark.django_db
HOST_ONLY = [
    "start",
    "lobby",
    "end",
    "swap 0 1",
    "seat {} 3",
    "free {}",
    "hold {}",
    "remove {}",
    "decline {}",
    "lock 1",
    "watchers 0",
]


def sitters(room):
    return [seat.user for seat in look(room).seats]


@pytest.mark.parametrize("command", HOST_ONLY)
def test_a_non_host_cannot_do_what_a_host_can(cast, command):
    for room in (lobby(cast[:3]), dealt(cast[:3])):
        with pytest.raises(Forbidden, match="Only the host"):
            tell(room, cast[1], command.format(cast[2].pk))


@pytest.mark.parametrize(
    "message", [{"action": "call:S"}, {"do": "pause"}, {"do": "continue"}, {"do": "salt", "salt": "ab"}]
)
def test_a_watcher_cannot_act(cast, message):
    room = dealt(cast[:3], watchers_allowed=True)
    room.members.create(user=cast[3])
    with pytest.raises(Forbidden):
        tell(room, cast[3], **message)


def test_the_host_chooses_partners_but_not_during_a_match(cast):
    room = lobby(cast[:3])
    tell(room, cast[0], "swap 1 2")
    tell(room, cast[0], "swap 0 3")
    assert sitters(room) == [None, cast[2], cast[1], cast[0]]
    tell(room, cast[0], "start")
    assert look(room).match.first_caller == 3
    with pytest.raises(Refused, match="until the match is over"):
        tell(room, cast[0], "swap 1 2")


def test_a_seat_stays_its_owners_until_the_host_frees_it(cast):
    room = dealt(cast[:3], watchers_allowed=True)
    room.members.create(user=cast[3])
    tell(room, cast[0], f"hold {cast[1].pk}")
    with pytest.raises(Refused, match="not free"):
        tell(room, cast[0], f"seat {cast[3].pk} 1")
    tell(room, cast[0], f"free {cast[1].pk}")
    tell(room, cast[0], f"seat {cast[3].pk} 1")
    assert sitters(room) == [cast[0], cast[3], cast[2], None]


def test_nobody_sees_two_hands_of_one_match(cast):
    room = dealt(cast[:2])
    tell(room, cast[0], f"free {cast[1].pk}")
    with pytest.raises(Refused, match="not free"):
        tell(room, cast[0], f"seat {cast[1].pk} 2")
    tell(room, cast[0], f"seat {cast[1].pk} 1")


def test_hosting_passes_on_after_five_minutes_away_and_no_sooner(cast, clock):
    room = lobby(cast)
    come_online(room, cast[0], cast[2])
    go_offline(room, cast[0])
    wait(room, clock, 299)
    assert look(room).room.host == cast[0]
    wait(room, clock, 2)
    assert look(room).room.host == cast[2]


def test_hosting_passes_on_when_the_host_leaves_and_the_last_one_out_closes_the_room(cast):
    room = dealt(cast[:2])
    client_of(cast[0]).post(f"/t/{room.code}/leave/")
    assert (look(room).room.host, sitters(room)) == (cast[1], [None, cast[1], None, None])
    client_of(cast[1]).post(f"/t/{room.code}/leave/")
    assert look(room).match.ending == "abandoned"
    assert client_of(cast[1]).get(room.get_absolute_url()).status_code == 410


def test_a_rematch_keeps_the_room_and_a_tally_and_may_swap_a_watcher_in(cast, clock):
    room, esha = dealt(cast, ONE_ROUND, watchers_allowed=True), guest("Esha")
    room.members.create(user=esha)
    come_online(room, *cast)
    first = play_out(room, clock)
    assert [look(room).members[user.pk].wins for user in cast] == [seat % 2 == first.winner for seat in range(4)]

    tell(room, cast[0], "lobby")
    tell(room, cast[0], f"seat {esha.pk} 1")
    tell(room, cast[0], "start")

    second = look(room).match
    assert second.secret != first.secret
    assert second.participants.get(seat=1).user == esha
    assert first.participants.get(seat=1).user == cast[1]
    assert look(room).admits(cast[1].pk)


def test_old_empty_rooms_and_old_talk_go_but_history_and_running_games_stay(cast, clock):
    finished, waiting = dealt(cast, ONE_ROUND), solo(cast[0])
    guest("Never played")
    come_online(finished, *cast)
    tell(finished, cast[0], "say", text="wah")
    match = play_out(finished, clock)
    go_offline(finished, *cast)

    clock.shift(25 * 3600)
    tidy(timezone.now())
    assert list(Room.objects.all()) == [waiting]
    assert Message.objects.count() == 1
    assert check_record(record_of(Match.objects.get(pk=match.pk))).winner == match.winner

    clock.shift(30 * 86400)
    tidy(timezone.now())
    assert not Message.objects.exists()
    assert set(User.objects.all()) == set(cast)


def test_a_watcher_does_not_become_host_while_the_players_are_at_tea(cast, clock):
    room = dealt(cast[:2], watchers_allowed=True)
    room.members.create(user=cast[3])
    come_online(room, cast[3])
    wait(room, clock, 600)
    assert look(room).room.host == cast[0]


def test_an_outage_does_not_cost_the_host_the_room(cast, clock):
    room = lobby(cast)
    clock.shift(400)
    forgive(timedelta(seconds=400))
    come_online(room, cast[1])
    wait(room, clock, 200)
    assert look(room).room.host == cast[0]


def test_waiting_at_the_door_is_no_absence(cast, clock):
    room = dealt(cast[:1], clock=60, caller=0)
    come_online(room, cast[0])
    room.members.create(user=cast[1], wants_seat=True)
    wait(room, clock, 50)
    tell(room, cast[0], f"seat {cast[1].pk} 2")
    wait(room, clock, 5)
    assert not look(room).seats[2].held_since


def test_coming_back_to_a_seat_is_one_match_and_leaving_for_good_is_no_win(cast):
    room = dealt(cast)
    for command in (f"free {cast[1].pk}", f"seat {cast[1].pk} 1", f"free {cast[3].pk}"):
        tell(room, cast[0], command)
    finish(room, winner=1)
    assert [user.participations.get().won for user in cast] == [False, True, False, None]
