"""The choice at 7 to 0, calls without a trump and set deals, at a real table."""

import re
from dataclasses import replace

import pytest

from games.rules import PRESETS
from tests.support.claims import claim_the_rest, deck_with
from tests.support.tables import client_of, come_online, dealt, from_example, look, page_of, play_one, tell, wait
from tests.support.words import words

pytestmark = pytest.mark.django_db
TROEFCALL = PRESETS["troefcall"].rules
ALL_SPADES = " ".join(f"{rank}S" for rank in "AKQJT98765432")
CLAIM = 'value="claim"'


def with_every_trump(cast, rules=TROEFCALL):
    room = dealt(cast, rules, caller=0, rounds=[(deck_with(ALL_SPADES), ["call:S"])], clock=20)
    come_online(room, *cast)
    return room


def to_the_choice(room):
    while not look(room).round.board.choosing:
        play_one(room)


def test_a_claim_waits_for_the_choice_and_then_works(cast):
    room = with_every_trump(cast)
    assert CLAIM in page_of(with_every_trump(cast, replace(TROEFCALL, play_on="off")), cast[0])
    assert CLAIM not in page_of(room, cast[0])
    to_the_choice(room)
    assert CLAIM not in page_of(room, cast[0])
    tell(room, cast[0], action="play_on")
    assert CLAIM in page_of(room, cast[0])
    claim_the_rest(room, cast[0])
    assert (look(room).match.current_round.outcome, look(room).match.score) == ("sweep", (15, 0))


def test_a_clock_that_runs_out_keeps_the_court(cast, clock):
    room = with_every_trump(cast, replace(TROEFCALL, deals=1))
    to_the_choice(room)
    wait(room, clock, 120)
    assert (look(room).match.current_round.outcome, look(room).match.score) == ("court", (5, 0))


@pytest.mark.parametrize(("name", "own"), [("hokm-naras", "kot"), ("troefcall-kap", "kap")])
@pytest.mark.parametrize("stop", [0, 1, 99])
def test_a_table_speaks_its_own_games_words(cast, name, own, stop):
    room, _left = from_example(cast, name, stop)
    for user in cast:
        shown = words(client_of(user).get(room.get_absolute_url()))
        assert re.search(rf"\b{own}\b", shown) and not re.search(r"\brung\b", shown)
        assert "Court" not in shown.replace("Court Piece", "").replace("Sound on my turn, and for a Court", "")
