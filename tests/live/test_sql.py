"""What is read and written for a move."""

import pytest
from django.db import connection

from games.live.table import Table
from tests.support.tables import come_online, dealt, lobby, play_one

pytestmark = pytest.mark.django_db


def test_a_table_carries_no_password(cast):
    assert "password" not in vars(Table.find(lobby(cast).pk).members[cast[0].pk].user)


def runs_of_a_moves_plan():
    """How often this connection has saved a room and a round by a statement that PostgreSQL had kept."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT statement, generic_plans + custom_plans FROM pg_prepared_statements")
        kept = cursor.fetchall()
    return sum(runs for sql, runs in kept if "UPDATE games_room " in sql and "UPDATE games_round " in sql)


@pytest.mark.skipif(connection.vendor != "postgresql", reason="only PostgreSQL keeps plans")
# psycopg forgets its plans at a rollback, so the moves must really commit.
@pytest.mark.django_db(transaction=True)
def test_postgresql_keeps_the_plans_of_a_move(cast):
    room = dealt(cast)
    come_online(room, *cast)
    before = runs_of_a_moves_plan()
    # psycopg asks PostgreSQL to keep a statement once it has run `prepare_threshold` times.
    for _move in range(3 * connection.settings_dict["OPTIONS"]["prepare_threshold"]):
        play_one(room)
    assert runs_of_a_moves_plan() > before
