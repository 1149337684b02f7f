"""Two things at the same moment have exactly one effect. Each race is run several times."""

from functools import partial

import pytest

from games.live.editing import editing
from games.live.tasks import attend
from games.room_base import seating
from tests.support.races import race
from tests.support.tables import come_online, dealt, guest, keep_alive, lobby, look, play_one, tell

pytestmark = pytest.mark.django_db(transaction=True)
TIMES = range(6)


def edit(room, change, *args, **kwargs):
    with editing(room.pk) as table:
        change(table, *args, **kwargs)


def test_two_people_take_the_last_seat(cast):
    for _time in TIMES:
        room, rivals = lobby(cast[:3]), [cast[3], guest("Esha")]
        assert race(*(partial(edit, room, seating.enter, user, to_play=True) for user in rivals)) == 1
        assert look(room).seats[3].user in rivals
        assert len(look(room).members) == 4


def test_a_player_leaves_during_the_start(cast):
    for _time in TIMES:
        room = lobby(cast)
        race(partial(tell, room, cast[0], "start"), partial(edit, room, seating.leave, cast[1].pk))
        table = look(room)
        holders = table.match.participants.filter(to_seq=None).order_by("seat")
        assert [holder.user for holder in holders] == [cast[0], None, cast[2], cast[3]]
        assert [seat.participant for seat in table.seats] == list(holders)


def test_the_host_starts_twice(cast):
    for _time in TIMES:
        room = lobby(cast)
        assert race(*[partial(tell, room, cast[0], "start")] * 2) == 1
        assert room.matches.count() == 1


def overdue(cast, clock):
    room = dealt(cast, clock=20)
    come_online(room, *cast)
    clock.shift(21)
    keep_alive()
    return room


def test_a_move_arrives_with_its_own_timeout(cast, clock):
    for _time in TIMES:
        room = overdue(cast, clock)
        race(partial(tell, room, cast[0], action="call:C", seq=1), partial(attend, room.pk))
        assert (len(look(room).round.board.actions), look(room).match.seq) == (1, 2)


def test_a_timeout_is_delivered_twice(cast, clock):
    for _time in TIMES:
        room = overdue(cast, clock)
        race(*[partial(attend, room.pk)] * 2)
        assert (len(look(room).round.board.actions), look(room).seats[0].timeouts) == (1, 1)


def test_a_tricks_last_player_sends_two_cards_at_once(cast):
    deck = "2S 3S 4S 5S 6S 7S 8S 2H 3H 4H 9S TS 5H 6H 7H AS KS QS JS 8H " + " ".join(
        ["9H", "TH", "JH", "QH", "KH", "AH", *(rank + suit for suit in "DC" for rank in "23456789TJQKA")]
    )
    for _time in TIMES:
        room = dealt(cast, rounds=[(deck, ["call:S", "2S", "7S"])])
        come_online(room, *cast)
        play_one(room)
        seq = look(room).match.seq
        # Either card wins the trick, so the other would be a legal lead.
        assert race(*(partial(tell, room, cast[3], action=card, seq=seq) for card in ("AS", "KS"))) == 1
        assert look(room).round.board.cards == ()
        assert look(room).match.current_round.tricks.count() == 1
