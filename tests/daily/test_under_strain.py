"""A crowd on the daily deals, a damaged room, and results that arrive while a page is being drawn."""

import threading
from datetime import timedelta

import pytest
from django.db import connection

from accounts.guest_transfer import absorb
from games import bots
from games.daily import entries
from games.live import thinking
from games.live.tasks import attend
from games.models import DailyDay, DailyReply, Room, Round
from tests.support.daily import actions_at, entry_with, made_day
from tests.support.site import eventually
from tests.support.tables import account, client_of, guest, look, play_one, play_out, solo, tell


class SlowMaster:
    """Stands in for the search: it notes who asked and how, and answers only when it is let go."""

    def __init__(self):
        self.searches, self.let_go, self._choose = [], threading.Event(), bots.choose

    def choose(self, level, view, rng, **options):
        if level != "master":
            return self._choose(level, view, rng, **options)
        self.searches.append((view.board.actions, options["budget"]))
        assert threading.current_thread() is not threading.main_thread(), "the search holds up a worker's thread"
        self.let_go.wait(20)
        return view.legal[-1]


@pytest.fixture
def slow_master(transactional_db, clock, monkeypatch):
    made_day(deals=1)
    DailyDay.objects.update(level="master"), DailyReply.objects.all().delete()
    monkeypatch.setattr(thinking.master, "_state", thinking.Readiness.READY)
    monkeypatch.setattr(bots, "choose", (master := SlowMaster()).choose)
    yield master
    master.let_go.set()
    eventually(lambda: all(thread.name != "daily-searches" for thread in threading.enumerate()))


def after_a_lead(name, trump):
    """The next seat has to follow the player's first card."""
    room = entries.play(user := guest(name))
    tell(room, user, action=f"call:{trump}"), play_one(room)
    return room


def test_searches_run_one_at_a_time_and_once_a_position_while_other_tables_move(slow_master, clock, monkeypatch):
    rooms = [after_a_lead(f"Guest {number}", trump) for number, trump in enumerate("SSHD")]
    other, called = solo(guest("Alia"), caller=1), []
    clock.shift(timedelta(seconds=10))
    for room in (*rooms, *rooms, other):
        attend(room.pk)
    eventually(lambda: slow_master.searches)
    assert (len(slow_master.searches), len(actions_at(other))) == (1, 1)
    assert [len(actions_at(room)) for room in rooms] == [2] * 4

    monkeypatch.setattr("games.daily.search_queue.call_worker", called.append)
    slow_master.let_go.set()
    eventually(lambda: len(called) == 4)
    assert sorted(called) == [room.pk for room in rooms]
    assert [actions[0] for actions, _budget in slow_master.searches] == ["call:S", "call:H", "call:D"]
    assert {budget for _actions, budget in slow_master.searches} == {bots.Budget(samples=384)}
    for room in rooms:
        attend(room.pk)
        *before, reply = actions_at(room)
        assert DailyReply.objects.get(after=" ".join(before)).action == reply


def test_searches_that_ran_over_their_share_are_made_up_for_by_resting(monkeypatch):
    now = [0.0]
    monkeypatch.setattr(thinking.time, "monotonic", lambda: now[0])
    search_time = thinking.SearchTime(each_second=0.25)
    search_time.give_back(-1.0)
    assert search_time.owed_for() == 0
    search_time.give_back(-0.5)
    assert search_time.owed_for() == 2
    now[0] += 2
    assert search_time.owed_for() == 0


def damaged_in_mid_deal(user):
    room = entries.play(user)
    play_one(room)
    Round.objects.filter(match__room=room).update(actions="call:S nonsense")
    Room.objects.filter(pk=room.pk).update(version=99, rearranged_in=99)
    return room


@pytest.mark.django_db
@pytest.mark.parametrize("noticed_by_a_worker", [False, True])
def test_a_deal_whose_room_is_damaged_is_dealt_again_in_a_new_one(clock, noticed_by_a_worker):
    made_day(deals=1)
    client, damaged = client_of(esha := account("esha")), damaged_in_mid_deal(esha)
    if noticed_by_a_worker:
        attend(damaged.pk)
    assert client.post("/daily/play/").status_code == 302
    entry = esha.daily_entries.get()
    assert entry.room != damaged and Room.objects.get(pk=damaged.pk).set_aside_at
    assert look(entry.room).match.daily_deal.number == 1
    match = play_out(entry.room, clock)
    assert list(entry.matches.all()) == [match] and len(esha.daily_entries.get().results) == 1
    assert client.get(match.daily_deal.get_absolute_url()).status_code == 200
    assert client.get("/matches/").text.count('class="outcome') == 1


@pytest.mark.django_db
def test_a_damaged_room_does_not_stop_its_player_from_signing_in(clock):
    made_day(deals=1)
    damaged_in_mid_deal(esha := account("esha"))
    entries.play(visitor := guest("Esha"))
    assert absorb(visitor.pk, esha)
    assert client_of(esha).post("/daily/play/").status_code == 302


@pytest.mark.django_db
def test_somebody_may_finish_the_day_between_two_of_the_pages_queries(client):
    day, newcomer, finished = made_day(), account("farid"), []
    entry_with(account("esha"), [101] * 6, day)

    def finish_first(execute, sql, *args):
        if '"results"' in sql and not finished:
            finished.append(True)
            entry_with(newcomer, [307] * 6, day)
        return execute(sql, *args)

    with connection.execute_wrapper(finish_first):
        page = client.get("/daily/")
    assert finished and page.status_code == 200
    assert page.text.index("farid") < page.text.index("esha")
