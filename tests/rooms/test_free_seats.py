"""Taking a free seat in the lobby."""

import pytest

from courtpiece_site.core.refusals import Forbidden, Refused
from games.models import Room
from tests.support.tables import client_of, dealt, join, lobby, look, page_of, tell


def sitting(room):
    return [seat.user_id for seat in look(room).seats]


def test_a_player_moves_to_a_free_seat_only_and_the_partner_left_behind_is_told(cast):
    room = lobby([cast[0], cast[1], cast[2]])
    with pytest.raises(Refused, match="just taken"):
        tell(room, cast[2], "sit 1")
    for _tap in range(2):
        tell(room, cast[2], "sit 3")
    assert sitting(room) == [cast[0].pk, cast[1].pk, None, cast[2].pk]
    assert page_of(room, cast[0]).count("has moved to another seat") == 1
    assert "has moved to another seat" not in page_of(room, cast[1])


def test_a_watcher_sits_down_unless_unseated_or_locked_out(cast):
    room = lobby(cast[:2], watchers_allowed=True)
    join(room, cast[2], "watcher"), join(room, cast[3], "watcher")
    tell(room, cast[2], "sit 3")
    tell(room, cast[0], f"free {cast[1].pk}")
    with pytest.raises(Forbidden):
        tell(room, cast[1], "sit 1")
    Room.objects.filter(pk=room.pk).update(locked=True, version=99)
    with pytest.raises(Forbidden):
        tell(room, cast[3], "sit 1")
    assert sitting(room) == [cast[0].pk, None, None, cast[2].pk]
    assert "Sit here" not in page_of(room, cast[1])


def test_nobody_changes_seats_once_cards_are_dealt(cast):
    room = dealt(cast[:2])
    with pytest.raises(Forbidden):
        tell(room, cast[1], "sit 2")


@pytest.mark.parametrize(("wanted", "given"), [("3", 3), ("0", 2), ("9", 2), ("x", 2)])
def test_a_newcomer_gets_the_seat_they_tapped_or_else_the_next(cast, wanted, given):
    room = lobby(cast[:1])
    client_of(cast[1]).post(f"/t/{room.code}/join/", {"name": "Bilal", "seat": wanted})
    assert sitting(room).index(cast[1].pk) == given
