"""Changing the speed and the computers' levels from the table's menu."""

import pytest

from courtpiece_site.core.refusals import Forbidden
from games.daily import entries
from games.display.lineup import Lineup
from games.live import thinking
from games.live.errors import BadMessage
from games.models import Kind
from games.room_base.setup import Setup
from tests.support.daily import made_day
from tests.support.tables import ONE_ROUND, client_of, dealt, look, page_of, play_one, solo, tell, wait


def finish(room, user, clock):
    tell(room, user, "finish 1")
    wait(room, clock, 0)
    return look(room).match


def test_each_team_plays_at_its_own_level_and_history_says_which_played(cast, clock, monkeypatch):
    asked, think = [], thinking.think
    monkeypatch.setattr(thinking, "think", lambda level, view, **kw: asked.append(level) or think(level, view, **kw))
    room = solo(cast[0], ONE_ROUND, caller=1)
    wait(room, clock, 30)
    assert set(asked) == {"smart"}

    tell(room, cast[0], "level 1 easy")
    play_one(room)
    seat, asked[:] = look(room).turn.number, []
    match = finish(room, cast[0], clock)

    assert asked[:2] == (["easy", "smart"] if seat % 2 else ["smart", "easy"])
    assert "Partner: Smart · Opponents: Smart, Easy" in client_of(cast[0]).get("/matches/").text
    assert client_of(cast[0]).get(match.get_absolute_url()).text.count(">Smart, Easy<") == 2
    lineup = Lineup.of(match)
    assert [player.level for player in lineup.players(lineup.main, seq=2)] == ["", "smart", "smart", "smart"]
    tell(room, cast[0], "start")
    assert look(room).match.levels == ("smart", "easy")


def test_a_master_for_whom_smart_stood_in_is_stored_as_smart(cast, clock, monkeypatch):
    monkeypatch.setattr(thinking.master, "readiness", lambda: thinking.Readiness.WARMING)
    room = solo(cast[0], ONE_ROUND, caller=0, level="easy")
    tell(room, cast[0], "level 0 master")
    assert "Smart is playing in its place" in page_of(room, cast[0])
    play_one(room)
    assert finish(room, cast[0], clock).levels == ("smart", "easy")


def test_a_new_speed_holds_at_once_and_for_the_next_game(cast, clock):
    Setup().remember_for(cast[0], Kind.SOLO)
    room = solo(cast[0], caller=1)
    before = look(room).room.due_at
    tell(room, cast[0], "speed fast")
    assert look(room).room.due_at < before
    cast[0].refresh_from_db()
    assert Setup.last_of(cast[0], Kind.SOLO).speed == "fast"


def test_the_others_are_told_of_the_hosts_changes(cast):
    room = dealt(cast[:2])
    tell(room, cast[0], "speed fast")
    tell(room, cast[0], "level 0 easy")
    page = page_of(room, cast[1])
    assert "speed of play in room" in page
    assert "level in room" in page
    assert 'value="speed' not in page


@pytest.mark.parametrize("command", ["speed", "speed warp", "level easy", "level 2 easy", "level 0 wizard"])
def test_nonsense_is_refused(cast, command):
    with pytest.raises(BadMessage):
        tell(solo(cast[0]), cast[0], command)


def test_the_daily_deals_are_played_as_they_are_set(cast):
    made_day(deals=1)
    room = entries.play(cast[0])
    for command in ("speed fast", "level 1 easy", "finish 1"):
        with pytest.raises(Forbidden):
            tell(room, cast[0], command)
