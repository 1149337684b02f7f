from datetime import timedelta
from random import Random

import pytest
from django.utils import timezone

from courtpiece_site.core.refusals import Refused
from games import bots
from games.live import presence
from games.live.tasks import attend, sweep
from games.models import Connection, Room
from games.rules import PRESETS
from tests.support.tables import (
    come_online,
    dealt,
    from_example,
    go_offline,
    keep_alive,
    look,
    play_one,
    tell,
    wait,
)

pytestmark = pytest.mark.django_db
REST = 1.1


@pytest.fixture
def room(cast, clock):
    """Four people with a 20 s clock. Alia's time to call has just begun."""
    room = dealt(cast, clock=20)
    come_online(room, *cast)
    return room


def actions(room):
    return look(room).round.board.actions


def test_smart_acts_when_the_clock_runs_out(room, clock):
    wait(room, clock, 19.9)
    assert actions(room) == ()
    wait(room, clock, 0.2)
    assert len(actions(room)) == 1
    assert not look(room).seats[0].held_since


def test_a_clock_starts_after_the_last_tricks_rest(room, clock):
    for _action in range(5):
        play_one(room)
    assert look(room).room.due_at == timezone.now() + timedelta(seconds=20 + REST)


def test_after_two_timeouts_running_the_computer_holds_the_seat_until_its_owner_is_back(room, cast, clock):
    wait(room, clock, 40 + REST)
    assert look(room).seats[0].held_since
    assert look(room).match.current_round.trick_in_play[0]["by"] == "computer"
    while look(room).turn.number != 0:
        play_one(room)
    with pytest.raises(Refused, match="I'm back"):
        play_one(room)
    assert look(room).room.due_at < timezone.now() + timedelta(seconds=2)

    tell(room, cast[0], "back")
    assert look(room).room.due_at >= timezone.now() + timedelta(seconds=20)
    play_one(room)


def test_a_move_of_ones_own_clears_the_count_of_timeouts(room, clock):
    wait(room, clock, 20)
    assert look(room).seats[0].timeouts == 1
    play_one(room)
    assert look(room).seats[0].timeouts == 0


def test_the_computer_never_declares_bayasi_for_a_person(cast, clock):
    thirteen_spades = "AS KS QS JS TS 2H 3H 4H 5H 6H 2D 3D 4D 5D 6D 2C 3C 4C 5C 6C 9S 8S 7S 6S 7H 8H 9H TH 7D 8D 9D TD "
    deck = thirteen_spades + "7C 8C 9C TC 5S 4S 3S 2S JH QH KH AH JD QD KD AD JC QC KC AC"
    room = dealt(cast, PRESETS["karachi"].rules, clock=20, rounds=[(deck, ["call:S"])])
    come_online(room, *cast)
    assert bots.choose("smart", look(room).round.view(0), Random(0)) == "bayasi"

    wait(room, clock, 22)

    assert actions(room)[1][1] == "S"


def test_forty_seconds_disconnected_hands_the_seat_to_the_computer(cast, clock):
    room = dealt(cast, clock=60)
    come_online(room, *cast)
    go_offline(room, cast[2])
    wait(room, clock, 39)
    assert not look(room).seats[2].held_since
    wait(room, clock, 2)
    come_online(room, cast[2])
    assert look(room).seats[2].held_since
    assert look(room).seats[2].user == cast[2]


def test_a_second_tab_keeps_a_player_online(room, cast):
    presence.arrive(room.pk, cast[1].pk, "second tab", "en")
    go_offline(room, cast[1])
    assert look(room).members[cast[1].pk].online


def test_with_no_clock_the_computer_takes_a_seat_only_when_the_host_asks(cast, clock):
    room = dealt(cast, caller=1)
    come_online(room, cast[0])
    wait(room, clock, 3600)
    assert actions(room) == ()
    tell(room, cast[0], f"hold {cast[1].pk}")
    wait(room, clock, 1)
    assert len(actions(room)) == 1


def test_the_scoreboard_waits_for_everyone_but_at_most_ten_seconds(cast, clock):
    for pressing in (cast, cast[:3]):
        room, _ = from_example(cast, "blind-call", stop=99)
        come_online(room, *cast)
        for user in pressing:
            assert look(room).phase == "round-over"
            tell(room, user, "continue")
        if pressing != cast:
            wait(room, clock, 10)
            assert look(room).phase == "round-over"
            wait(room, clock, REST + 0.1)
        assert look(room).phase == "calling"
        assert not any(seat.ready for seat in look(room).seats)


def test_anyone_can_pause_for_tea_and_anyone_can_play_on(room, cast, clock):
    wait(room, clock, 15)
    tell(room, cast[3], "pause")
    wait(room, clock, 3600)
    with pytest.raises(Refused, match="paused"):
        play_one(room)
    tell(room, cast[1], "unpause")
    wait(room, clock, 19)
    assert actions(room) == ()


def test_with_no_person_left_the_match_pauses_and_after_half_an_hour_is_abandoned(room, cast, clock):
    go_offline(room, *cast)
    wait(room, clock, 29 * 60)
    come_online(room, cast[1])
    wait(room, clock, 19)
    assert actions(room) == ()
    assert not any(seat.held_since for seat in look(room).seats)

    go_offline(room, cast[1])
    wait(room, clock, 30 * 60)
    assert (look(room).match.ending, look(room).match.winner) == ("abandoned", None)


def test_time_for_which_the_server_was_down_counts_against_nobody(room, cast, clock):
    wait(room, clock, 18)
    clock.shift(2 * 3600)
    attend(room.pk)
    sweep()
    assert actions(room) == ()

    presence.renew([])
    sweep()
    assert not Connection.objects.exists()
    come_online(room, cast[1])
    wait(room, clock, 19)
    assert actions(room) == ()
    assert look(room).running
    assert look(room).room.host == cast[0]


def test_an_outage_does_not_bring_a_deserted_match_nearer_to_being_abandoned(room, cast, clock):
    go_offline(room, *cast)
    wait(room, clock, 20 * 60)
    clock.shift(3600)
    presence.renew([])
    sweep()
    assert Room.objects.get().due_at == timezone.now() + timedelta(minutes=10)


def test_a_clock_does_not_run_out_on_a_player_whose_web_process_has_died(room, cast, clock):
    wait(room, clock, 16)
    for _second in range(8):
        clock.shift(1)
        presence.renew([f"{room.code}.{user.pk}" for user in cast[1:]])
        sweep()
        attend(room.pk)
    assert actions(room) == ()
    assert look(room).room.due_at > timezone.now() + timedelta(seconds=15)


def test_the_sweeper_hands_an_overdue_room_out_once_a_lease(room, clock):
    leases = []
    clock.shift(21)
    for _second in range(6):
        keep_alive()
        sweep()
        leases.append(Room.objects.get().leased_until)
        clock.shift(1)
    assert None not in leases
    assert len(set(leases)) == 2
