"""The site as real processes on loopback, with data of its own, for the benchmarks and the fault drill."""

import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from statistics import quantiles

import django
import psutil
from django.db import connection

from scripts.servers import Servers, free_port, wait_for_port

PROGRAMS = Path(sys.executable).parent
ROOT = Path(__file__).resolve().parent.parent
DAPHNE = ["daphne", "--verbosity=0", "--ping-interval=9", "--ping-timeout=6"]


def percentiles(values: Sequence[float]) -> str:
    """Of seconds, in milliseconds."""
    if len(values) < 2:
        return "too few to say"
    cuts = quantiles(values, n=100, method="inclusive")
    return ", ".join(f"p{n} {1000 * cuts[n - 1]:.0f} ms" for n in (50, 95, 99))


class Stack:
    def __init__(self, folder: Path, servers: Servers | None) -> None:
        self.folder, self.servers = folder, servers
        self.log = folder / "log"
        self.commands: dict[str, list[str]] = {}
        self.processes: dict[str, subprocess.Popen[bytes]] = {}
        self.ports: dict[str, int] = {}

    def settle(self) -> None:
        """After rows are made in bulk: what autovacuum would have done, had they come over time."""
        if self.servers:
            connection.cursor().execute("VACUUM ANALYZE")

    def start_site(self, daphnes: int = 1, workers: int = 1) -> None:
        if self.servers is None:
            self.add_web("serve", ["courtpiece", "serve"])
            return
        for number in range(workers):
            self.add(f"worker {number}", ["celery", "--app=courtpiece_site", "worker", f"--hostname=w{number}"])
        self.add("beat", ["celery", "--app=courtpiece_site", "beat"])
        for number in range(daphnes):
            self.add_web(f"daphne {number}", [*DAPHNE, "courtpiece_site.asgi:application"])

    def add_web(self, name: str, command: list[str]) -> None:
        self.ports[name] = free_port()
        self.add(name, [*command, f"--port={self.ports[name]}"])

    def add(self, name: str, command: list[str]) -> None:
        self.commands[name] = command
        self.start(name)

    def start(self, name: str) -> None:
        program, *arguments = self.commands[name]
        with self.log.open("a") as log:
            self.processes[name] = subprocess.Popen([PROGRAMS / program, *arguments], cwd=ROOT, stdout=log, stderr=log)
        if name in self.ports:
            wait_for_port(self.ports[name])

    def kill(self, name: str) -> None:
        process = self.processes.pop(name)
        process.kill()
        process.wait()

    def kill_all(self) -> None:
        for name in list(self.processes):
            self.kill(name)
        self.ports = {}

    def cpu_seconds(self) -> float:
        """Used so far by the site, its database and its broker."""
        pids = [process.pid for process in self.processes.values()]
        if self.servers:
            postgres = psutil.Process(self.servers.postgres_pid())
            pids += [self.servers.redis.pid, postgres.pid, *(child.pid for child in postgres.children())]
        total = 0.0
        for pid in pids:
            with suppress(psutil.NoSuchProcess):
                total += sum(psutil.Process(pid).cpu_times()[:4])
        return total

    def megabytes(self) -> dict[str, int]:
        return {name: psutil.Process(each.pid).memory_info().rss >> 20 for name, each in self.processes.items()}


@contextmanager
def running(*, embedded: bool, **settings: str) -> Iterator[Stack]:
    """A migrated, empty site with nothing started yet. Django is set up on it in this process too."""
    with ExitStack() as cleanup:
        folder = Path(cleanup.enter_context(tempfile.TemporaryDirectory(prefix="courtpiece-benchmark-")))
        servers = None if embedded else cleanup.enter_context(Servers())
        for name in [name for name in os.environ if name.startswith("COURTPIECE_")] + ["DATABASE_URL", "REDIS_URL"]:
            os.environ.pop(name, None)
        # Master is then loaded only by a benchmark that uses it, and not in the background of the others.
        os.environ |= {"COURTPIECE_MASTER_AT_START": "0"} | (servers.env if servers else {}) | settings
        os.environ |= {
            "DJANGO_SETTINGS_MODULE": "courtpiece_site.settings",
            "COURTPIECE_DATA_DIR": str(folder),
            "COURTPIECE_SECRET_KEY": os.urandom(32).hex(),
            "COURTPIECE_ALLOWED_HOSTS": "127.0.0.1",
        }
        subprocess.run([PROGRAMS / "courtpiece", "migrate", "--verbosity=0"], check=True)
        django.setup()
        stack = Stack(folder, servers)
        cleanup.callback(stack.kill_all)
        yield stack
