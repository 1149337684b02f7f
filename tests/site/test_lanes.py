import asyncio
import time

import pytest
from django.db import OperationalError, connection, connections

from courtpiece_site import sockets

pytestmark = [
    pytest.mark.skipif(connection.vendor != "postgresql", reason="SQLite has no connection to lose"),
    pytest.mark.django_db,
]


def ask(sql, *values):
    with connection.cursor() as cursor:
        cursor.execute(sql, values)
        return cursor.fetchone()[0]


@pytest.fixture
def backend():
    """Asks a lane's one thread for the process that serves its connection."""
    lane = sockets.Lane("test", 1)
    yield lambda: asyncio.run(lane(ask, "SELECT pg_backend_pid()"))
    asyncio.run(lane(connections.close_all))


def drop(pid):
    assert ask("SELECT pg_terminate_backend(%s, 5000)", pid)


def test_a_busy_lane_keeps_its_connection_and_replaces_one_that_fails(backend, monkeypatch):
    monkeypatch.setattr(sockets, "TRUSTED_FOR", 600)
    first = backend()
    assert backend() == first
    drop(first)
    with pytest.raises(OperationalError):
        backend()
    assert backend() != first


def test_after_a_pause_a_lane_does_not_trust_its_connection(backend):
    drop(first := backend())
    time.sleep(sockets.TRUSTED_FOR)
    assert backend() != first
