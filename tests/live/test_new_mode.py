"""A new kind of room needs only what is in this file."""

import pytest

from games.live.deals import Deal, DealSource
from games.live.modes import RoomMode, room_mode
from games.models import Match
from games.rooms.opening import open_room
from games.rooms.setup import Setup
from games.rules import Standing, check_record
from tests.support.staff import admin
from tests.support.tables import client_of, example, look, page_of, play_out

ROUND = example("blind-call")["rounds"][0]
DECK, FIRST_TRICK = ROUND["decks"][0].split(), ROUND["actions"].split()[:5]
CALLER = example("blind-call")["first_caller"]


class OneSetRound(DealSource):
    shuffled = False

    def first(self, match):
        return Deal(Standing(CALLER), DECK, FIRST_TRICK)

    def is_over(self, match, last):
        return True

    def winner(self, match, last):
        return last.winner


@room_mode
class Trial(RoomMode):
    kind, label = "trial", "One set round"
    deals = OneSetRound()

    def withholds(self, match, row, user_id):
        return None if user_id and match.participants.filter(user=user_id).exists() else "Play it yourself first."

    def what_next(self, table, viewer):
        return "<p>Come back tomorrow.</p>"


@pytest.fixture
def room(cast):
    return open_room(cast[0], "trial", Setup())


def test_a_round_is_played_from_the_modes_own_position(room, cast, clock):
    assert list(look(room).round.board.actions) == FIRST_TRICK
    assert "One set round" in page_of(room, cast[0])
    match = play_out(room, clock)
    row = match.rounds.get()
    assert (row.dealt, match.winner, row.tricks.first().number) == ([DECK], row.winner, 1)
    assert "Come back tomorrow." in page_of(room, cast[0])
    assert len(check_record(client_of(cast[0]).get(f"/matches/{match.pk}/record.json").json()).rounds) == 1


def test_the_mode_decides_who_sees_the_cards_by_every_way(room, cast, clock):
    match = play_out(room, clock)
    for path in ("record.json", "rounds/1/", "review/"):
        assert client_of(cast[0]).get(f"/matches/{match.pk}/{path}").status_code == 200
        assert client_of(cast[1]).get(f"/matches/{match.pk}/{path}").status_code == 403
    assert match.secret not in client_of(cast[1]).get(f"/matches/{match.pk}/").text
    staff, row = client_of(admin()), Match.objects.get().rounds.get()
    for path in ("trick/", f"round/{row.pk}/change/", f"room/{room.pk}/table/"):
        assert "Play it yourself first." in staff.get(f"/admin/games/{path}").text, path
