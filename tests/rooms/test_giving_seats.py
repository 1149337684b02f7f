"""Giving one's seat to a watcher."""

import pytest

from courtpiece_site.core.refusals import Refused
from tests.support.claims import SEVEN_SURE, claim_the_rest, deck_with
from tests.support.tables import come_online, dealt, go_offline, guest, join, leave, look, page_of, tell, wait


@pytest.fixture
def esha(cast):
    return guest("Esha")


@pytest.fixture
def room(cast, esha, clock):
    """In mid-round, with Esha watching. Alia can end the round with a claim."""
    room = dealt(cast, caller=0, rounds=[(deck_with(SEVEN_SURE), ["call:S"])], watchers_allowed=True)
    join(room, esha, "watcher")
    come_online(room, *cast, esha)
    return room


def sitter(room, number):
    return look(room).seats[number].user_id


def test_a_seat_given_in_mid_round_passes_when_the_round_ends(room, cast, esha, clock):
    tell(room, cast[1], f"give-seat {esha.pk}")
    wait(room, clock, 1)
    assert sitter(room, 1) == cast[1].pk
    assert "Bilal is giving you their seat" in page_of(room, esha)
    assert 'name="action"' not in page_of(room, esha)

    claim_the_rest(room, cast[0])
    wait(room, clock, 0)

    assert sitter(room, 1) == esha.pk
    assert "Bilal has given you their seat" in page_of(room, esha)
    assert "Esha has been given a seat" in page_of(room, cast[2])
    wait(room, clock, 12)
    assert 'name="action"' in page_of(room, esha)
    assert 'name="action"' not in page_of(room, cast[1])


def test_whoever_gave_a_seat_can_be_given_that_one_back_but_no_other(room, cast, esha):
    claim_the_rest(room, cast[0])
    tell(room, cast[1], f"give-seat {esha.pk}")
    assert "Give my seat to" not in page_of(room, cast[0])
    with pytest.raises(Refused, match="not free for them"):
        tell(room, cast[0], f"give-seat {cast[1].pk}")
    tell(room, esha, f"give-seat {cast[1].pk}")
    assert sitter(room, 1) == cast[1].pk


def test_a_watcher_is_promised_one_seat_and_may_say_no(room, cast, esha, clock):
    tell(room, cast[1], f"give-seat {esha.pk}")
    with pytest.raises(Refused, match="not free for them"):
        tell(room, cast[2], f"give-seat {esha.pk}")
    with pytest.raises(Refused):
        tell(room, cast[2], "keep-seat")
    tell(room, esha, "keep-seat")
    claim_the_rest(room, cast[0])
    wait(room, clock, 0)
    assert sitter(room, 1) == cast[1].pk
    assert "not changing hands after all" in page_of(room, cast[1])


@pytest.mark.parametrize("go", [leave, go_offline])
def test_the_player_keeps_the_seat_if_the_watcher_has_gone(room, cast, esha, clock, go):
    tell(room, cast[1], f"give-seat {esha.pk}")
    go(room, esha)
    claim_the_rest(room, cast[0])
    wait(room, clock, 0)
    assert sitter(room, 1) == cast[1].pk
    assert "not changing hands after all" in page_of(room, cast[1])


def test_in_a_locked_room_only_the_host_gives_a_seat(room, cast, esha):
    tell(room, cast[0], "lock 1")
    with pytest.raises(Refused, match="not free for them"):
        tell(room, cast[1], f"give-seat {esha.pk}")
    tell(room, cast[0], f"give-seat {esha.pk}")
    assert "Your seat goes to Esha" in page_of(room, cast[0])
