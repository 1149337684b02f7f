"""PostgreSQL and Redis restart, freeze, or end the connection of a process that froze."""

import asyncio
import runpy
import socket
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from copy import deepcopy

import psutil
import pytest
from django.db import OperationalError, connection, transaction
from django.db.utils import load_backend
from django.test import Client
from django.utils.module_loading import import_string
from redis import RedisError

from games.live.tasks import left_for_later
from tests.support.site import eventually

on_postgresql = pytest.mark.skipif(connection.vendor != "postgresql", reason="SQLite has no server to lose")


@pytest.fixture
def another_process(transactional_db):
    """A connection with the site's settings, and a full pool of its own."""
    settings = deepcopy(connection.settings_dict)
    settings["OPTIONS"] |= {"application_name": "another", "options": "-c statement_timeout=200ms"}
    settings["OPTIONS"]["pool"] |= {"min_size": 8}
    database = load_backend(settings["ENGINE"]).DatabaseWrapper(settings, "another")
    database.pool.open(wait=True)
    yield database
    database.close()
    database.close_pool()


def ask(database, sql):
    with database.cursor() as cursor:
        cursor.execute(sql)
        return cursor.fetchone()[0]


@on_postgresql
def test_the_first_request_after_a_restart_gets_a_connection(another_process):
    ended = "SELECT count(pg_terminate_backend(pid)) FROM pg_stat_activity WHERE application_name = 'another'"
    assert ask(connection, ended) == 8
    eventually(lambda: ask(connection, ended) == 0)
    assert ask(another_process, "SELECT 7") == 7


@on_postgresql
def test_a_frozen_server_is_not_waited_for_without_end(another_process):
    server = psutil.Process(ask(another_process, "SELECT pg_backend_pid()"))
    if connection.settings_dict["HOST"] != "127.0.0.1" or server.name() != "postgres":
        pytest.skip("PostgreSQL is not on this machine")
    assert another_process.connection.longest_wait == 5.2, "five seconds beyond the server's own limit"
    another_process.connection.longest_wait = 0.2
    server.suspend()
    try:
        with pytest.raises(OperationalError):
            ask(another_process, "SELECT 1")
    finally:
        server.resume()
    another_process.close()
    assert ask(another_process, "SELECT 7") == 7


def freeze_in_a_transaction(*args, **kwargs):
    with transaction.atomic():
        connection.cursor().execute("SET LOCAL idle_in_transaction_session_timeout = '20ms'")
        time.sleep(0.2)
        connection.cursor().execute("SELECT 1")


@on_postgresql
@pytest.mark.django_db(transaction=True)
def test_a_process_that_is_thawed_in_a_transaction_says_to_try_again(monkeypatch, caplog):
    with monkeypatch.context() as patched:
        patched.setattr("games.daily.views.standings", freeze_in_a_transaction)
        assert Client(raise_request_exception=False).get("/daily/").status_code == 503
    assert Client().get("/daily/").status_code == 200
    with left_for_later():
        freeze_in_a_transaction()
    assert "A task was left for later" in caplog.text


@pytest.mark.slow
def test_a_socket_does_not_wait_without_end_to_subscribe_to_a_frozen_redis(monkeypatch):
    async def subscribe(layer):
        try:
            await asyncio.wait_for(layer.new_channel(), 10)
        finally:
            await layer.flush()

    # It takes connections and never answers, as a frozen process does.
    with socket.create_server(("127.0.0.1", 0)) as frozen, ThreadPoolExecutor(1) as thread:
        monkeypatch.setenv("REDIS_URL", f"redis://127.0.0.1:{frozen.getsockname()[1]}/0")
        monkeypatch.delitem(sys.modules, "courtpiece_site.settings")
        chosen = runpy.run_module("courtpiece_site.settings")["CHANNEL_LAYERS"]["default"]
        with pytest.raises(RedisError, match="Timeout"):
            thread.submit(asyncio.run, subscribe(import_string(chosen["BACKEND"])(**chosen["CONFIG"]))).result()
