"""The ways in which the drill breaks the site."""

import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from itertools import cycle

import psutil
import psycopg
import redis

from .players import Party
from .stack import Stack


@dataclass(frozen=True)
class Fault:
    name: str
    cause: Callable[[], object]
    mend: Callable[[], object]


def crashes(stack: Stack) -> list[Fault]:
    servers = stack.servers
    assert servers

    def stop_redis_during_countdowns() -> None:
        from games.live.workers import call_worker

        for _task in range(8):
            call_worker(0, after=60)
        time.sleep(0.5)
        servers.stop_redis()

    return [
        *(
            Fault(f"kill -9 {name}", partial(stack.kill, name), partial(stack.start, name))
            for name in ("daphne 0", "worker 0", "beat")
        ),
        Fault("restart Redis", stop_redis_during_countdowns, servers.start_redis),
        Fault("flush Redis", redis.Redis("127.0.0.1", servers.redis_port).flushall, lambda: None),
        Fault("restart PostgreSQL", servers.stop_postgres, servers.start_postgres),
    ]


def server_freezes(stack: Stack) -> dict[str, Fault]:
    """By the key in /healthz that must turn false."""
    servers = stack.servers
    assert servers

    def signal_all(pid: Callable[[], int], how: Callable[[psutil.Process], None]) -> None:
        how(parent := psutil.Process(pid()))
        for child in parent.children():
            with suppress(psutil.NoSuchProcess):
                how(child)

    def freeze(name: str, pid: Callable[[], int]) -> Fault:
        return Fault(name, *(partial(signal_all, pid, how) for how in (psutil.Process.suspend, psutil.Process.resume)))

    return {
        "broker": freeze("freeze Redis", lambda: servers.redis.pid),
        "database": freeze("freeze PostgreSQL", servers.postgres_pid),
    }


def freeze_holding_a_lock(stack: Stack, name: str, parties: Sequence[Party]) -> Party:
    """Stop this process in the middle of a move, and return the table whose room it has locked.

    A move locks its room and then writes its match. So the drill holds the match, and stops whoever waits for it.
    """
    assert stack.servers
    process, deadline = psutil.Process(stack.processes[name].pid), time.monotonic() + 90
    url = stack.servers.env["DATABASE_URL"]
    with psycopg.connect(url) as holder, psycopg.connect(url, autocommit=True) as observer:
        # Several moves running at each table, or a computer's, which follows a person's at once, would seldom be met.
        for party in cycle(party for party in parties for _move in range(4)):
            if time.monotonic() > deadline:
                break
            holder.execute("SELECT 1 FROM games_match WHERE id = %s FOR NO KEY UPDATE", [party.players[0].match])
            port = _port_waiting_for(holder.info.backend_pid, observer)
            caught = port in [each.laddr.port for each in process.net_connections("tcp")]
            if caught:
                process.suspend()
            holder.rollback()
            if caught:
                return party
    raise TimeoutError(f"{name} was never caught in a move")


def _port_waiting_for(backend: int, observer: psycopg.Connection) -> int | None:
    for _look in range(100):
        waiting = "SELECT client_port FROM pg_stat_activity WHERE %s = ANY(pg_blocking_pids(pid))"
        if row := observer.execute(waiting, [backend]).fetchone():
            return int(row[0])
        time.sleep(0.02)
    return None
