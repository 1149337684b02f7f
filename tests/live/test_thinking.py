import sys
from datetime import timedelta
from itertools import count

import pytest
from django.utils import timezone

from games.live import thinking
from games.live.master_fallback import tell_web_processes
from games.live.tasks import attend, prepare
from games.rules import DECK, Round, Rules
from tests.support.site import eventually
from tests.support.tables import ONE_ROUND, look, page_of, play_out, solo

VIEW = Round.start(Rules(), 0, DECK).view(0)


@pytest.fixture(autouse=True)
def fresh_master(monkeypatch):
    monkeypatch.setattr(thinking, "master", thinking.Master())


def settled():
    return eventually(lambda: (state := thinking.master.readiness()) is not thinking.Readiness.WARMING and state, 220)


def test_smart_plays_until_the_kernel_is_ready_and_the_log_says_so(caplog):
    assert thinking.think("master", VIEW) == ("call:S", "smart")
    assert settled() is thinking.Readiness.READY
    assert thinking.think("master", VIEW) == ("call:S", "master")
    assert "Smart plays for it meanwhile" in caplog.text


def test_without_numba_smart_plays_and_the_log_says_so(caplog, monkeypatch):
    monkeypatch.setitem(sys.modules, "numba", None)
    assert settled() is thinking.Readiness.UNAVAILABLE
    assert thinking.think("master", VIEW) == ("call:S", "smart")
    assert "numba is not installed" in caplog.text


def test_master_thinks_less_when_workers_are_behind():
    times = [thinking.time_to_think(timedelta(seconds=late)) for late in (-1, 0, 0.5, 1, 60)]
    assert times == pytest.approx([0.15, 0.15, 0.075, 0.015, 0.015])


@pytest.mark.django_db
def test_master_chooses_during_its_pause_and_the_card_is_played_when_that_ends(cast, clock, monkeypatch):
    room, asked = solo(cast[0], caller=1, level="master"), []
    monkeypatch.setattr(thinking, "think", lambda level, view, **how: (asked.append(how) or "call:D", level))
    prepare(room.pk), attend(room.pk)
    assert (len(asked), look(room).round.board.actions) == (1, ())
    clock.move_to(look(room).room.due_at, tick=False)
    attend(room.pk)
    assert (len(asked), look(room).round.board.actions) == (1, ("call:D",))


@pytest.mark.django_db
def test_masters_pause_is_never_shorter_than_its_thinking(cast, settings):
    settings.THINK_MS = 2000
    table = look(solo(cast[0], caller=1, level="master", speed="fast"))
    assert table.room.due_at - table.match.turn_began_at > timedelta(seconds=2)


def played_against_master(room, clock, monkeypatch, smart_cards):
    """Master becomes ready after Smart has played so many cards for it."""
    played = count()

    def think(level, view, **how):
        return view.legal[0], "smart" if not view.board.calling and next(played) < smart_cards else level

    monkeypatch.setattr(thinking, "think", think)
    return play_out(room, clock)


@pytest.mark.parametrize(("smart_cards", "level"), [(0, "master"), (4, "master"), (20, "smart"), (99, "smart")])
def test_a_match_is_stored_with_the_level_that_played_most_of_it(cast, clock, monkeypatch, smart_cards, level):
    room = solo(cast[0], ONE_ROUND, level="master")
    match = played_against_master(room, clock, monkeypatch, smart_cards)
    assert (match.level, look(room).room.level) == (level, "master")
    assert "in its place" not in page_of(room, cast[0])


def test_a_new_table_says_so_unless_a_worker_has_lately_had_master_ready(cast, clock):
    def told():
        page = page_of(solo(cast[0], level="master"), cast[0])
        return "in its place" in page, "<span>Smart</span>" in page

    tell_web_processes(timezone.now())
    assert told() == (True, True)
    thinking.master._state = thinking.Readiness.READY
    tell_web_processes(timezone.now())
    assert told() == (False, False)
    clock.shift(60)
    assert told() == (True, True)


def test_searches_get_their_full_time_until_many_have_used_it_up(monkeypatch):
    now = [0.0]
    monkeypatch.setattr(thinking.time, "monotonic", lambda: now[0])
    search_time = thinking.SearchTime(each_second=0.3)
    assert [search_time.take(0.25) for _search in range(5)] == [0.25, 0.25, 0.25, 0.125, 0.0625]
    search_time.give_back(0.0625)
    assert search_time.take(0.25) == 0.0625
    now[0] += 2
    assert search_time.take(0.25) == 0.25
