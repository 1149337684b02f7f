import signal
import subprocess
import sys
from functools import partial

import pytest
from django.utils import timezone

from courtpiece_site.core.refusals import Refused
from games.live import presence
from games.live.tasks import sweep
from games.models import Match, RatingChange, Ticket
from games.ranked import queueing
from tests.support.races import race
from tests.support.ranked import accounts, finish, in_seat_order, ranked_room, shown
from tests.support.site import Site
from tests.support.tables import (
    ONE_ROUND,
    client_of,
    come_online,
    dealt,
    go_offline,
    keep_alive,
    look,
    play_one,
    play_out,
    tell,
    wait,
)

pytestmark = pytest.mark.django_db


def moved(room):
    return [(shown(user) > 1500) - (shown(user) < 1500) for user in in_seat_order(room)]


def test_a_match_moves_the_rating_of_its_own_queue_and_shows_it_at_the_table():
    room = ranked_room(players := accounts(4))
    finish(room, winner=1)
    assert moved(room) == [-1, 1, -1, 1]
    assert shown(players[0], "double_sir") == 1500
    change = RatingChange.objects.get(rating__user=players[0])
    assert f">{change}</b>" in client_of(players[0]).get(room.get_absolute_url()).text
    assert str(change.rating).endswith("?")


def test_a_friends_room_is_never_rated(clock):
    room = dealt(players := accounts(4), ONE_ROUND)
    come_online(room, *players)
    assert play_out(room, clock).ending == "finished"
    assert not RatingChange.objects.exists()


@pytest.mark.django_db(transaction=True)
def test_finishing_twice_rates_once():
    room = ranked_room(accounts(4))
    assert race(*[partial(finish, room, 0)] * 3) == 1
    assert RatingChange.objects.count() == 4


KILLED_WHILE_FINISHING = """
import os, signal, sys, django
django.setup()
from games.live.editing import editing
from games.live.matches import end_match
from games.models import RatingChange
with editing(int(sys.argv[1])) as table:
    end_match(table, "finished", 0)
    assert RatingChange.objects.count() == 4
    os.kill(os.getpid(), signal.SIGKILL)
"""


@pytest.mark.django_db(transaction=True)
def test_being_killed_while_finishing_rates_once():
    room = ranked_room(accounts(4))
    killed = subprocess.run([sys.executable, "-c", KILLED_WHILE_FINISHING, str(room.pk)], env=Site({}).env)
    assert killed.returncode == -signal.SIGKILL
    assert look(room).running and not RatingChange.objects.exists()
    finish(room, winner=0)
    assert moved(room) == [1, -1, 1, -1]
    assert {change.rating.matches for change in RatingChange.objects.all()} == {1}


def walk_out(room, clock, seconds=120):
    go_offline(room, in_seat_order(room)[0])
    clock.shift(seconds)
    keep_alive()


@pytest.mark.parametrize(("winner", "expected"), [(0, [-1, -1, 1, -1]), (1, [-1, 1, 0, 1])])
def test_a_leaver_loses_whatever_happens_and_their_partner_loses_nothing(clock, winner, expected):
    room = ranked_room(accounts(4))
    walk_out(room, clock)
    finish(room, winner)
    assert moved(room) == expected


def test_a_partner_who_queued_with_the_leaver_shares_the_loss(clock):
    players = accounts(4)
    queueing.join(players[0], "classic", with_partner=True)
    queueing.join_partner(players[1], Ticket.objects.get().party)
    room = ranked_room(players)
    assert in_seat_order(room)[0] in players[:2]
    walk_out(room, clock)
    finish(room, winner=1)
    assert moved(room) == [-1, 1, -1, 1]


@pytest.mark.parametrize(
    ("absences", "back", "left"), [([119], False, False), ([70, 60], False, True), ([500], True, False)]
)
def test_a_leaver_is_away_two_minutes_in_all_and_still_absent_at_the_end(clock, absences, back, left):
    room = ranked_room(accounts(4))
    user = in_seat_order(room)[0]
    for seconds in absences:
        come_online(room, user)
        walk_out(room, clock, seconds)
    if back:
        come_online(room, user)
    finish(room, winner=0)
    assert user.participations.get().left == left


def test_an_outage_makes_nobody_a_leaver(clock):
    room = ranked_room(accounts(4))
    walk_out(room, clock, 30)
    clock.shift(3600)
    presence.renew([])
    sweep()
    finish(room, winner=0)
    assert moved(room) == [1, -1, 1, -1]


def test_computers_finish_a_match_that_everyone_has_left(clock):
    room = ranked_room(players := accounts(4))
    go_offline(room, *players)
    wait(room, clock, 3600)
    assert look(room).match.ending == "finished"
    assert moved(room) == [-1] * 4


def test_leaving_again_bars_the_queue_for_ten_minutes_with_the_reason(clock):
    leaver = accounts(1, "leaver")[0]
    for match in range(2):
        room = ranked_room([leaver, *accounts(3, f"match{match}-")])
        go_offline(room, leaver)
        clock.shift(120)
        finish(room, winner=0)
    with pytest.raises(Refused, match=r"left several ranked matches lately.* 10\sminutes"):
        queueing.join(leaver, "classic")
    assert "left several" in client_of(leaver).get("/ranked/").text
    clock.shift(601)
    queueing.join(leaver, "classic")
    assert Ticket.objects.get().joined_at == timezone.now()


def test_talk_opens_only_between_rounds():
    room = ranked_room(players := accounts(4))
    while look(room).turn:
        if look(room).match.seq < 4:
            with pytest.raises(Refused, match="between rounds"):
                tell(room, players[0], "phrase wow")
        play_one(room)
    tell(room, players[0], "say", text="well played")
    assert room.messages.get().text == "well played"


def test_a_team_resigns_only_if_both_partners_agree():
    room = ranked_room(accounts(4))
    first, opponent, partner, _ = in_seat_order(room)
    for user, command in (
        (first, "resign"),
        (first, "resign"),
        (opponent, "resign"),
        (partner, "play-on"),
        (partner, "resign"),
    ):
        tell(room, user, command)
        assert look(room).running
    tell(room, first, "resign")
    assert (look(room).match.ending, moved(room)) == ("resigned", [-1, 1, -1, 1])


def test_deleting_an_account_in_a_match_counts_as_leaving_it():
    room = ranked_room(accounts(4))
    gone, *others = in_seat_order(room)
    gone.set_password("seven tricks first"), gone.save()
    client_of(gone).post("/accounts/delete/", {"password": "seven tricks first"})
    finish(room, winner=1)
    assert [(shown(user) > 1500) - (shown(user) < 1500) for user in others] == [1, 0, 1]


def test_coming_back_to_agree_to_resign_is_not_leaving(clock):
    room = ranked_room(accounts(4))
    absent, _, partner, _ = in_seat_order(room)
    walk_out(room, clock, 125)
    room.seats.filter(user=absent).update(held_since=timezone.now())
    come_online(room, absent)
    tell(room, partner, "resign"), tell(room, absent, "resign")
    assert not absent.participations.get().left
    assert moved(room) == [-1, 1, -1, 1]


def test_beating_smart_in_masters_place_is_rated_as_beating_smart():
    gains = []
    for standing_in, player in zip((False, True), accounts(2), strict=True):
        room = dealt([player], kind="ranked", level="master")
        Match.objects.filter(pk=room.match_id).update(standing_in=standing_in, rated=True, queue="classic")
        finish(room, winner=0)
        gains.append((look(room).match.level, shown(player)))
    assert [level for level, _rating in gains] == ["master", "smart"]
    assert gains[0][1] > gains[1][1] > 1500
