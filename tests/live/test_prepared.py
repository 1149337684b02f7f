"""The short cuts past the ORM give what the ORM would."""

import pytest
from django.db import IntegrityError, NotSupportedError, connection, transaction
from django.forms.models import model_to_dict

from games.live.prepared import write
from games.live.table import Table
from games.models import Match, Member, Room, Trick
from tests.support.tables import come_online, dealt, from_example, lobby, look, play_one

pytestmark = pytest.mark.django_db
on_postgres = pytest.mark.skipif(connection.vendor != "postgresql", reason="only PostgreSQL keeps prepared statements")


def columns(row):
    return {field.attname: getattr(row, field.attname) for field in row._meta.concrete_fields}


def test_a_table_holds_the_same_rows_as_the_orm_reads(cast):
    room, _actions = from_example(cast[:3], "blind-call", stop=7)
    come_online(room, cast[0])
    table = Table.find(room.pk)
    members = list(table.members.values())
    for row in (table.room, table.match, table.match.current_round, *table.seats, *members, members[0].user):
        assert columns(row) == columns(type(row).objects.get(pk=row.pk))


def test_a_match_before_its_deal_has_no_round(cast):
    room = dealt(cast)
    Match.objects.update(current_round=None)
    assert Table.find(room.pk).match.current_round is None


def test_a_table_carries_no_password(cast):
    assert "password" not in vars(Table.find(lobby(cast).pk).members[cast[0].pk].user)


def test_what_is_written_stays_text(cast):
    row, text = look(dealt(cast)).match.current_round, "'); EXECUTE x; -- %s $1 \\ رنگ"
    row.actions, trick = text, Trick(round=row, number=1, plays=[text], winner=2, collected=0)
    write({row: ["actions"]}, [trick])
    stored = Trick.objects.get()
    assert stored.round.actions == text
    assert model_to_dict(stored, exclude=["id"]) == model_to_dict(trick, exclude=["id"])


def test_a_write_that_fails_leaves_the_connection_usable(cast):
    member = Table.find(lobby(cast).pk).members[cast[0].pk]
    member.wins = None
    with pytest.raises(IntegrityError), transaction.atomic():
        write({member: ["wins"]})
    member.wins = 3
    write({member: ["wins"]})
    assert Member.objects.get(pk=member.pk).wins == 3


@on_postgres
def test_postgresql_keeps_the_plans_of_a_move(cast):
    room = dealt(cast)
    come_online(room, *cast)
    play_one(room)
    with connection.cursor() as cursor:
        cursor.execute("SELECT statement FROM pg_prepared_statements")
        kept = [statement for (statement,) in cursor.fetchall()]
    assert any(f'UPDATE "{Room._meta.db_table}"' in statement for statement in kept)


@on_postgres
def test_a_migration_that_changes_a_column_costs_a_running_process_one_failure(cast):
    room = lobby(cast)
    with connection.cursor() as cursor:
        cursor.execute("SET CONSTRAINTS ALL IMMEDIATE")
    # The second change puts the column back, since this connection's plans outlast the test.
    for column_type in ("text", Room._meta.get_field("code").db_type(connection)):
        Table.find(room.pk)
        with connection.cursor() as cursor:
            cursor.execute(f"ALTER TABLE {Room._meta.db_table} ALTER code TYPE {column_type}")
        with pytest.raises(NotSupportedError), transaction.atomic():
            Table.find(room.pk)
        assert Table.find(room.pk).room.code == room.code
