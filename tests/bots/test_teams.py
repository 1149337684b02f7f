"""What Master is told of who else is a Master."""

from dataclasses import replace
from random import Random

import pytest

from games.bots.arena import play_deals
from games.bots.players import PLAYERS
from games.bots.teams import Team
from games.live import thinking
from games.rules import DECK, Round, Rules, Unreadable
from games.rules.position import read_position, write_position
from tests.support.tables import solo, wait


def test_the_two_programs_of_a_team_keep_their_seats_for_a_deal_and_know_which_is_a_master():
    seen = {"one": set(), "other": set()}

    def watched(name):
        return lambda view, rng: seen[name].add((view.seat, view.masters)) or PLAYERS["smart"](view, rng)

    one = watched("one")
    team = Team(one, watched("other"), masters=[one])
    deals = play_deals(Rules(), team, PLAYERS["random"], 2, Random(1))
    next(deals)
    assert seen == {"one": {(0, (0,)), (1, (1,))}, "other": {(2, (0,)), (3, (1,))}}
    team.change_seats(), next(deals)
    assert (2, (2,)) in seen["one"]


def test_the_protocol_takes_the_masters_seats_or_does_without():
    view = Round.start(Rules(), 0, DECK).view(0)
    told = replace(view, masters=(0, 2))
    assert "masters" not in write_position(view) and read_position(write_position(told)) == told
    for bad in (2, [4], ["2"], [True]):
        with pytest.raises(Unreadable, match="masters"):
            read_position(write_position(view) | {"masters": bad})


@pytest.mark.django_db
def test_at_a_table_master_knows_that_its_partner_is_a_person(cast, clock, monkeypatch):
    views = []
    monkeypatch.setattr(thinking, "think", lambda level, view, **_: views.append(view) or (view.legal[0], level))
    wait(solo(cast[0], level="master", caller=1), clock, 10)
    assert {view.masters for view in views} == {(1, 2, 3)}
