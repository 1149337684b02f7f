"""Ranked play cannot be dodged or stalled."""

import pytest

from games.live import thinking
from games.live.tasks import attend
from games.models import Match, Ticket
from games.ranked import queueing
from tests.history.test_who_played import delete
from tests.support.ranked import accounts, finish, in_seat_order, keep_asking, ranked_room, shown
from tests.support.staff import done, moderator
from tests.support.tables import (
    client_of,
    come_online,
    dealt,
    go_offline,
    keep_alive,
    look,
    page_of,
    play_one,
    tell,
    wait,
)

pytestmark = pytest.mark.django_db


@pytest.fixture
def room(clock):
    return ranked_room(accounts(4))


WAYS_OUT = {
    "offline": go_offline,
    "deleted": lambda room, user: delete(user),
    "banned": lambda room, user: done(moderator(), "ban", user, length=1),
}


@pytest.mark.parametrize("way_out", WAYS_OUT)
@pytest.mark.parametrize(("score", "spared"), [((1, 4), False), ((2, 2), True), ((3, 1), True)])
def test_a_leavers_partner_is_spared_only_if_they_were_not_behind(room, clock, way_out, score, spared):
    leaver, _, partner, _ = in_seat_order(room)
    Match.objects.update(score_0=score[0], score_1=score[1])
    WAYS_OUT[way_out](room, leaver)
    Match.objects.update(score_1=5)
    clock.shift(120)
    finish(room, winner=1)
    assert (shown(partner) == 1500) == spared


def test_with_the_points_level_the_tricks_say_who_is_behind(room, clock):
    for _action in range(5):
        play_one(room)
    losing = look(room).round.board.taken.index(0)
    leaver, partner = in_seat_order(room)[losing::2]
    go_offline(room, leaver)
    clock.shift(120)
    finish(room, winner=1 - losing)
    assert shown(partner) < 1500


def test_a_player_whose_partner_is_gone_resigns_alone(room, clock):
    player, _, partner, _ = in_seat_order(room)
    tell(room, player, "resign")
    go_offline(room, partner)
    wait(room, clock, 41)
    assert look(room).running and 'value="resign"' in page_of(room, player)
    tell(room, player, "resign")
    assert (look(room).match.ending, look(room).match.winner) == ("resigned", 1)


def test_saying_back_all_the_time_is_no_way_to_idle(room, clock):
    idler, held, waits = in_seat_order(room)[0], False, []
    for _second in range(0, 200, 5):
        while (table := look(room)).turn and table.turn.user != idler:
            play_one(room)
        waits.append((table.room.due_at - table.match.turn_began_at).total_seconds())
        if table.turn is None or table.round.board.trick_number > 5:
            break
        wait(room, clock, 5)
        held |= bool(look(room).seats[0].held_since)
        tell(room, idler, "back")
    assert held and waits[0] == 20 and waits[-1] == 5
    clock.shift(120)
    tell(room, idler, "back")
    finish(room, winner=0)
    assert idler.participations.get().left


@pytest.mark.parametrize("caller", [0, 1], ids=["timeout", "computer"])
def test_commands_sent_while_a_worker_thinks_do_not_spoil_its_move(cast, clock, monkeypatch, caller):
    room, think = dealt(cast[:1], caller=caller, clock=20), thinking.think
    come_online(room, cast[0])

    def think_while_pestered(*args, **kwargs):
        tell(room, cast[0], "back"), tell(room, cast[0], "say", text="wait"), come_online(room, cast[0])
        return think(*args, **kwargs)

    monkeypatch.setattr(thinking, "think", think_while_pestered)
    clock.move_to(look(room).room.due_at, tick=False)
    keep_alive()
    attend(room.pk)
    assert len(look(room).round.board.actions) == 1


@pytest.fixture
def pair():
    first, second = accounts(2, "mate")
    queueing.join(first, "classic", with_partner=True)
    queueing.join_partner(second, Ticket.objects.get().party)
    return first, second


def test_partners_can_queue_again_together(pair):
    room = ranked_room([*pair, *(others := accounts(2))])
    finish(room, winner=0)
    again = f"together {room.match_id}"
    assert again in page_of(room, pair[0]) and again not in page_of(room, others[0])
    assert client_of(others[0]).post("/ranked/do/", {"do": again}).status_code == 409
    for _tap in range(2):
        assert "Waiting for <bdi>mate1" in client_of(pair[0]).post("/ranked/do/", {"do": again}, follow=True).text
    assert "mate0, is waiting to queue with you" in page_of(room, pair[1])
    client_of(pair[1]).post("/ranked/do/", {"do": again})
    seats = in_seat_order(ranked_room([*pair, *others]))
    assert seats.index(pair[0]) % 2 == seats.index(pair[1]) % 2
    assert pair[0].participations.filter(queued_together=True).count() == 2


def test_whoever_loses_their_partner_in_the_queue_is_told(pair):
    queueing.leave(pair[1])
    page = client_of(pair[0]).get("/ranked/").text
    assert "<bdi>mate1</bdi>, has left the queue" in page and 'value="alone classic"' in page


def test_a_quiet_page_keeps_its_place_for_a_minute(clock):
    (user,) = accounts(1)
    queueing.join(user, "classic")
    keep_asking(clock, 59)
    assert Ticket.objects.exists()
    keep_asking(clock, 2)
    assert not Ticket.objects.exists()
