"""History is told from who played, not from who sits there now."""

import re

import pytest

from tests.support.ranked import accounts, finish, in_seat_order, ranked_room
from tests.support.tables import (
    client_of,
    come_online,
    dealt,
    from_example,
    go_offline,
    guest,
    join,
    leave,
    lobby,
    look,
    page_of,
    play_one,
    tell,
)
from tests.support.words import has_word, words

pytestmark = pytest.mark.django_db


def text_of(user, path):
    return words(client_of(user).get(path))


def delete(user):
    user.set_password("seven tricks first"), user.save()
    client_of(user).post("/accounts/delete/", {"password": "seven tricks first"})


def test_a_result_stays_with_its_winners_whoever_leaves_or_joins(cast):
    room, esha = dealt(cast), guest("Esha")
    finish(room, winner=1)
    leave(room, cast[1]), leave(room, cast[3])
    assert "Bilal and Dua won the match" in page_of(room, cast[0])
    join(room, esha)
    for reader in (cast[0], esha):
        assert "Bilal and Dua won the match" in page_of(room, reader)


def test_a_call_and_a_trick_keep_their_players_name(cast):
    room, esha = dealt(cast, caller=1, rounds=[(None, ["call:S"])]), guest("Esha")
    come_online(room, *cast)
    leave(room, cast[1])
    assert "Bilal called spades" in page_of(room, cast[0])
    join(room, esha), tell(room, cast[0], f"seat {esha.pk} 1")
    assert "Bilal called spades" in page_of(room, esha)

    for _card in range(4):
        play_one(room)
    winner = look(room).turn.user
    leave(room, winner)
    assert f"{winner.name} won the trick" in page_of(room, cast[0] if winner != cast[0] else cast[2])


def test_a_round_keeps_its_caller_and_its_winners(cast):
    room, _ = from_example(cast, "blind-call", stop=99)
    row = look(room).match.current_round
    reader, winners = cast[1 - row.winner if row.caller != 1 - row.winner else 3 - row.winner], cast[row.winner :: 2]
    leave(room, cast[row.caller]), leave(room, winners[0])
    assert f"{winners[0].name} and {winners[1].name} won the round" in page_of(room, reader)
    rounds = text_of(reader, f"/t/{room.code}/scores/").partition("Caller")[2]
    assert cast[row.caller].name in rounds


def test_the_rounds_list_says_whether_the_reader_won(cast):
    room, _ = from_example(cast, "blind-call", stop=99)
    winner = look(room).match.current_round.winner
    for path in (f"/t/{room.code}/scores/", room.match.get_absolute_url()):
        said = [re.findall("<td>(Won|Lost|Win|Defence)", client_of(cast[team]).get(path).text) for team in (0, 1)]
        assert (said[winner], said[1 - winner]) == (["Won"], ["Lost"])


@pytest.mark.parametrize("running", [True, False])
def test_a_deleted_player_is_no_computer(running):
    room = ranked_room(accounts(4))
    gone, reader, *_others = in_seat_order(room)
    if not running:
        finish(room, winner=0)
    delete(gone)
    assert "Deleted player" in page_of(room, reader) and not has_word("Tota", page_of(room, reader))
    for path in (room.get_absolute_url(), room.match.get_absolute_url(), "/matches/"):
        assert "with computers" not in text_of(reader, path)


def test_a_leavers_row_says_why_it_is_lost(clock):
    room = ranked_room(accounts(4))
    leaver, _, partner, _ = in_seat_order(room)
    go_offline(room, leaver)
    clock.shift(120)
    finish(room, winner=0)
    assert "Left the match" in text_of(leaver, "/matches/")
    assert "Left the match" not in text_of(partner, "/matches/")


def test_leaving_and_coming_back_keeps_the_tally_and_the_mutes(cast):
    room = dealt(cast)
    finish(room, winner=1)
    tell(room, cast[1], f"mute {cast[2].pk}")
    leave(room, cast[1]), join(room, cast[1])
    member = look(room).members[cast[1].pk]
    assert (member.wins, member.muted) == (1, [cast[2].pk])


def test_muting_a_second_person_keeps_the_mute_on_one_who_is_out(cast):
    room = lobby(cast)
    tell(room, cast[1], "say", text="too loud")
    tell(room, cast[0], f"mute {cast[1].pk}")
    leave(room, cast[1])
    tell(room, cast[0], f"mute {cast[2].pk}")
    join(room, cast[1])
    assert "too loud" not in page_of(room, cast[0])
