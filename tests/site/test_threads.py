import asyncio
import time

import pytest
from django.db import OperationalError, connection, connections

from courtpiece_site.core import threads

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
    """Asks one thread for the process that serves its connection."""
    one = threads.DatabaseThreads("test", 1)
    yield lambda: asyncio.run(one.run(ask, "SELECT pg_backend_pid()"))
    asyncio.run(one.run(connections.close_all))


def drop(pid):
    assert ask("SELECT pg_terminate_backend(%s, 5000)", pid)


def test_a_busy_thread_keeps_its_connection_and_replaces_one_that_fails(backend, monkeypatch):
    monkeypatch.setattr(threads, "TRUSTED_FOR", 600)
    first = backend()
    assert backend() == first
    drop(first)
    with pytest.raises(OperationalError):
        backend()
    assert backend() != first


def test_after_a_pause_a_thread_does_not_trust_its_connection(backend):
    drop(first := backend())
    time.sleep(threads.TRUSTED_FOR)
    assert backend() != first
