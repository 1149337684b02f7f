"""One sick part never stops the rest. Frozen processes and servers are the drill's job."""

import logging
import threading
from contextlib import contextmanager
from datetime import timedelta
from functools import partial

import pytest
from django.db import connection
from django.utils import timezone

from accounts.guest_transfer import absorb
from courtpiece_site.core.refusals import Busy
from games.live import outages, pace, presence, tasks
from games.live.editing import editing
from games.live.tasks import attend, sweep
from games.models import Connection, Heartbeat, Kind, Match, Room
from tests.support.races import race
from tests.support.ranked import accounts, ranked_room
from tests.support.staff import admin, do, done
from tests.support.tables import (
    account,
    client_of,
    come_online,
    dealt,
    go_offline,
    guest,
    keep_alive,
    look,
    play_one,
    solo,
    tell,
    wait,
)

pytestmark = pytest.mark.django_db(transaction=True)
on_postgres = pytest.mark.skipif(connection.vendor != "postgresql", reason="SQLite has one lock, for all rooms")


@pytest.fixture
def sweep_and_attend(monkeypatch):
    """One sweep, by a site whose worker takes each room at once."""
    monkeypatch.setattr(tasks, "call_worker", attend)

    def run():
        keep_alive()
        sweep()

    return run


def damage(room):
    """Returns what mends it."""
    match = Match.objects.filter(room=room)
    options = match.get().options
    match.update(options={name: value for name, value in options.items() if name != "target"})
    return partial(match.update, options=options)


@pytest.fixture
def damaged(cast, clock, sweep_and_attend):
    room = dealt(cast, clock=20)
    come_online(room, *cast)
    room.mend = damage(room)
    clock.shift(60)
    sweep_and_attend()
    return room


def test_an_unreadable_room_is_set_aside_and_logged_once_and_the_others_go_on(cast, clock, sweep_and_attend, caplog):
    bad, good = dealt(cast, clock=20), solo(cast[0], caller=1)
    come_online(bad, *cast)
    damage(bad)
    # As after a restart: an outage to forgive, and leases that have lapsed.
    keep_alive()
    clock.shift(60)
    for _sweep in range(3):
        presence.renew([])
        sweep()
        clock.shift(2)
    assert look(good).match.seq > 1
    assert "target" in Room.objects.get(pk=bad.pk).set_aside_for
    assert [record.levelno for record in caplog.records if record.levelno >= logging.ERROR] == [logging.ERROR]


def test_no_page_breaks_over_a_room_that_is_set_aside(cast, damaged):
    player, staff = client_of(cast[0]), client_of(admin())
    assert "damaged and has been set aside" in player.get(damaged.get_absolute_url()).text
    assert damaged.code in staff.get("/admin/").text
    for path in ("/", "/matches/", "/accounts/settings/"):
        assert player.get(path).status_code == 200, path
    for path in ("room/", f"room/{damaged.pk}/change/", "match/", f"match/{damaged.match_id}/change/"):
        assert staff.get(f"/admin/games/{path}").status_code != 500, path
    assert player.post("/play/").status_code == 302
    assert player.post("/accounts/delete/").status_code == 302


def test_a_mended_room_goes_on_and_its_time_aside_counts_against_nobody(damaged, clock):
    staff = admin()
    assert "still cannot be read" in do(staff, "try-again", damaged).text
    clock.shift(3600)
    damaged.mend()
    done(staff, "try-again", damaged)
    come_online(damaged, *(member.user for member in look(damaged).members.values()))
    wait(damaged, clock, 15)
    table = look(damaged)
    assert (table.room.set_aside_at, table.match.seq, [seat.timeouts for seat in table.seats]) == (None, 1, [0] * 4)
    play_one(damaged)


def test_a_room_that_cannot_be_mended_can_be_closed_and_spoils_no_download(cast, damaged):
    done(admin(), "close", damaged)
    player = client_of(cast[0])
    assert Match.objects.get().ending == "closed"
    assert player.post("/accounts/download/").json()["matches"][0]["record"] is None
    assert player.get("/matches/").status_code == 200
    assert "damaged" in player.get(f"/matches/{damaged.match_id}/").text


def test_with_the_clock_set_back_the_computer_still_moves_and_turns_keep_their_length(cast, clock, sweep_and_attend):
    alone, friends = solo(cast[0], caller=1), dealt(cast, clock=20, caller=0)
    come_online(friends, *cast)
    sweep_and_attend()
    clock.shift(-600)
    for _second in range(3):
        sweep_and_attend()
        clock.shift(1)
    assert look(alone).match.seq > 1
    assert look(friends).match.seq == 1
    wait(friends, clock, 20)
    assert look(friends).seats[0].timeouts == 1


def test_an_outage_is_forgiven_once_however_often_it_is_tried(clock):
    players = accounts(4)
    room = ranked_room(players)
    go_offline(room, players[0])
    clock.shift(30 + 60)
    ended = timezone.now()
    race(*[partial(outages.forgive, timedelta(seconds=60), ended)] * 2)
    clock.shift(6)
    # A second worker, which saw the same last heartbeat six seconds later.
    outages.forgive(timedelta(seconds=66), timezone.now())
    assert timezone.now() - look(room).seat_of(players[0].pk).absent_since == timedelta(seconds=30)


@pytest.mark.parametrize(("away", "charged"), [(15, 0), (25, 5)])
def test_players_dropped_by_a_dead_process_have_time_to_come_back(clock, away, charged):
    players = accounts(4)
    room = ranked_room(players)
    clock.shift(presence.LEASE + timedelta(seconds=1))
    presence.expire_leases(timezone.now())
    assert not Connection.objects.exists()
    clock.shift(away)
    come_online(room, *players)
    assert [seat.absent_seconds for seat in look(room).seats] == [charged] * 4


@contextmanager
def locked(room):
    """As by a process that has frozen in the middle of a move."""
    holding, finished = threading.Event(), threading.Event()

    def hold():
        with editing(room.pk):
            holding.set()
            finished.wait(30)
        connection.close()

    holder = threading.Thread(target=hold)
    holder.start()
    holding.wait()
    try:
        yield
    finally:
        finished.set()
        holder.join()


@on_postgres
def test_a_locked_room_holds_up_neither_the_sweep_nor_another_room(cast, clock, sweep_and_attend):
    stuck, other = solo(cast[0], caller=1), solo(cast[1], caller=1)
    with locked(stuck):
        clock.shift(pace.SOLO_SALT_WAIT)
        sweep_and_attend()
        with pytest.raises(Busy), editing(stuck.pk, wait=False):
            pass
        assert (look(stuck).match.seq, look(other).match.seq) == (1, 2)
    assert Heartbeat.objects.get(name=tasks.WORKER_HEARTBEAT).at == timezone.now()


def test_a_tip_put_away_while_its_guest_signs_in_locks_nothing_for_good():
    for number in range(6):
        visitor, owner = guest("Esha"), account(f"Esha{number}")
        room = dealt([visitor], kind=Kind.SOLO, caller=0)
        come_online(room, visitor)
        race(partial(tell, room, visitor, "no-tips"), partial(absorb, visitor.pk, owner))
        assert look(room).seats[0].user == owner
