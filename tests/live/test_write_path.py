import random

import pytest

from courtpiece_site.core.refusals import Refused
from games.history.records import record_of
from games.live.editing import Stale, editing
from games.live.matches import begin_match
from games.live.tasks import attend
from games.models import Kind, Trick
from games.rules import check_record
from games.rules.shuffle import Shuffler
from tests.support.strategies import random_rules
from tests.support.tables import (
    ONE_ROUND,
    come_online,
    dealt,
    lobby,
    look,
    play_one,
    play_out,
    solo,
    tell,
    wait,
)

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("seed", range(10))
def test_a_computer_only_match_under_random_options_finishes_with_a_good_record(seed, clock):
    rng = random.Random(seed)
    rules = random_rules(rng, most_points=3, most_target=3)
    room = dealt([], rules, kind=Kind.RANKED, secret=rng.randbytes(32).hex(), level=rng.choice(["easy", "smart"]))

    wait(room, clock, 3600)

    match = look(room).match
    verdict = check_record(record_of(match))
    assert verdict.winner == match.winner is not None
    assert verdict.score == match.score
    assert Trick.objects.count() == sum(len(result.tricks) for result in verdict.rounds)


def test_each_trick_row_says_who_played_each_card(cast, clock):
    match = play_out(solo(cast[0], ONE_ROUND), clock)

    row = match.rounds.get()
    seat_of = dict(match.participants.values_list("pk", "seat"))
    for trick, played in zip(row.tricks.all(), row.replay(match.rules).board.tricks, strict=True):
        assert [(play["seat"], play["card"]) for play in trick.plays] == list(played.plays)
        assert trick.winner == played.winner
        for play in trick.plays:
            assert seat_of[play["participant"]] == play["seat"]
            assert play["by"] == ("person" if play["seat"] == 0 else "computer")


def test_a_move_for_an_earlier_position_or_another_match_changes_nothing(cast):
    room = solo(cast[0])
    tell(room, cast[0], action="call:H")
    before = look(room)
    for wrong in ({"seq": before.match.seq - 1}, {"match": "another"}):
        with pytest.raises(Stale):
            tell(room, cast[0], action=before.round.legal[0], **wrong)
    assert (look(room).round, look(room).room.version) == (before.round, before.room.version)


def test_the_computer_waits_its_time_and_a_repeated_task_plays_once(cast, clock):
    room = solo(cast[0])
    play_one(room), play_one(room)
    attend(room.pk)
    assert len(look(room).round.board.cards) == 1

    clock.move_to(look(room).room.due_at)
    attend(room.pk), attend(room.pk)
    assert len(look(room).round.board.cards) == 2


def test_a_solo_game_waits_for_its_player_for_good(cast, clock):
    room = solo(cast[0])
    assert room.due_at is None
    while look(room).turn:
        play_one(room)
        wait(room, clock, 60)
    wait(room, clock, 100 * 86400)
    assert look(room).phase == "round-over"


def begun(people, **columns):
    room = lobby(people, **columns)
    with editing(room.pk) as table:
        begin_match(table)
    return room


def test_the_deal_follows_from_the_secret_and_each_seats_first_salt(cast):
    room = begun([cast[0], None, cast[2]])
    come_online(room, cast[0], cast[2])
    tell(room, cast[0], "salt", salt="ab12")
    tell(room, cast[0], "salt", salt="ffff")
    assert look(room).phase == "waiting"
    tell(room, cast[2], "salt", salt="09")

    match = look(room).match
    assert match.salts == ["ab12", "", "09", ""]
    assert match.current_round.dealt == [list(Shuffler(bytes.fromhex(match.secret), ("ab12", "", "09", "")).deck(0))]


@pytest.mark.parametrize(("kind", "seconds"), [(Kind.SOLO, 30), (Kind.FRIENDS, 10)])
def test_a_slow_phones_salt_is_awaited_from_when_its_page_connects(cast, clock, kind, seconds):
    room = begun([cast[0]], kind=kind)
    wait(room, clock, 30)
    come_online(room, cast[0])
    wait(room, clock, seconds - 0.1)
    assert look(room).phase == "waiting"
    wait(room, clock, 0.2)
    tell(room, cast[0], "salt", salt="1a7e")
    assert (look(room).phase, look(room).match.salts) == ("calling", [""] * 4)


@pytest.mark.parametrize("salt", ["AB", "a" * 65, "a|b", "ab\n", None, ["ab"]])
def test_a_malformed_salt_is_refused(cast, salt):
    room = begun([cast[0]], kind=Kind.SOLO)
    with pytest.raises(Refused):
        tell(room, cast[0], "salt", salt=salt)


def test_a_move_costs_the_same_few_queries_in_any_round(cast, clock, django_assert_max_num_queries):
    room = dealt(cast)
    come_online(room, *cast)
    while look(room).match.current_round.number < 3:
        table = look(room)
        play_one(room) if table.turn else wait(room, clock, 20)
    table = look(room)
    # Four of them are `tell` looking at the table, and two are the test's savepoint.
    with django_assert_max_num_queries(13):
        tell(room, table.member_at(table.turn).user, action=table.round.legal[0])
