import sys
from datetime import timedelta

import pytest

from games.live import thinking
from games.rules import DECK, Round, Rules
from tests.support.site import eventually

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
