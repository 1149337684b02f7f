"""An edit saves what was assigned, and a kept table is never out of date."""

import json
import re
from dataclasses import replace
from random import Random

import pytest
from django.core import serializers

from games.live import recent_tables
from games.live.edit import Change, Edit
from games.live.editing import editing, editing_rows_only
from games.live.errors import Stale
from games.live.matches import begin_match
from games.live.moves import act
from games.live.registry import part
from games.models import Message, Room
from games.rules import PRESETS
from tests.support.tables import client_of, come_online, dealt, lobby, look, play_one, tell, wait

pytestmark = pytest.mark.django_db(transaction=True)


def contents(table):
    users = [(member.user.name, member.user.last_choices) for member in table.members.values()]
    # Parsed, since PostgreSQL gives an object's keys back in an order of its own.
    rows = json.loads(serializers.serialize("json", table.rows()))
    return rows, users, table.round


@pytest.mark.parametrize("seed", range(3))
def test_whichever_process_made_the_last_change_each_has_the_stored_table(cast, clock, monkeypatch, seed):
    rng, processes = Random(seed), [{}, {}]
    people = cast[: 1 + seed]
    room = dealt(people, replace(PRESETS["double_sir"].rules, target=99), kind="friends" if seed else "solo", clock=20)
    come_online(room, *people)
    for step in range(90):
        monkeypatch.setattr(recent_tables, "_kept", rng.choice(processes))
        table, user = look(room), rng.choice(people)
        if rng.random() < 0.1:
            client_of(user).post("/accounts/settings/", {"display_name": f"Name {step}"})
        elif table.turn is None or table.seat_of(user.pk).held_since:
            tell(room, user, "back" if table.turn else "continue")
        elif table.turn.computer_plays or rng.random() < 0.1:
            wait(room, clock, 2 if table.turn.computer_plays else 22)
        else:
            play_one(room)
        for kept in processes:
            monkeypatch.setattr(recent_tables, "_kept", kept)
            assert contents(recent_tables.table_of(Room.objects.get(pk=room.pk))) == contents(look(room))
    assert look(room).match.current_round.number > 1


def test_a_move_on_a_kept_table_reads_only_the_room(cast, django_assert_max_num_queries):
    room = dealt(cast, rounds=[(None, ["call:H"])])
    come_online(room, *cast)
    play_one(room)
    with django_assert_max_num_queries(6) as made, editing(room.pk, reuse=True) as table:
        act(table, table.turn, table.round.legal[0], by_computer=False)
    assert [table for query in made for table in re.findall(r'FROM "?(\w+)', query["sql"])] == ["games_room"]


def test_an_edit_that_fails_leaves_the_kept_table_as_it_was(cast):
    room = dealt(cast, rounds=[(None, ["call:H"])])
    come_online(room, *cast)
    play_one(room)
    with pytest.raises(Stale), editing_rows_only(room.pk) as table:  # noqa: PT012 (the failure comes after a change)
        act(table, table.turn, table.round.legal[0], by_computer=False)
        raise Stale
    assert contents(recent_tables.table_of(Room.objects.get(pk=room.pk))) == contents(look(room))


def test_what_is_redrawn_follows_from_what_changed(cast):
    come_online(room := dealt(cast), *cast)

    def change_made_by(function):
        edit = Edit(table := look(room))
        function(table)
        return edit.change()

    assert change_made_by(lambda table: act(table, table.turn, "call:H", by_computer=False)) == Change.MOVE
    assert change_made_by(lambda table: setattr(table.seats[1], "ready", True)) == Change.READY
    assert change_made_by(lambda table: table.members[cast[0].pk].muted.append(7)) == Change.ROOM
    assert change_made_by(lambda table: None) == Change.ROOM


def test_an_element_of_the_page_cannot_have_two_owners():
    with pytest.raises(ValueError, match="hand"):
        part("hand")(lambda table, viewer: {})


def test_a_program_written_for_the_first_release_still_edits_a_room(cast):
    from courtpiece_site.refusals import Refused

    earlier = look(room := lobby(cast))
    with editing(room.pk, earlier) as table:
        match = begin_match(earlier)
        match.level = "easy"
        table.save_later(match, ["level"])
        table.new_rows.append(Message(room=room, author=cast[0], text="Salaam"))
        table.talk_changed = True
    assert (look(room).match.level, Message.objects.get().text) == ("easy", "Salaam")
    with pytest.raises(Refused), editing(room.pk) as table:
        begin_match(table)
    stale = look(room)
    come_online(room, cast[0])
    with pytest.raises(Stale), editing(room.pk, stale):
        pass
