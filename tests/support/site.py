"""The site as real processes: `courtpiece serve`, or with PostgreSQL and Redis, Daphne, a worker and beat."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from urllib.error import URLError
from urllib.parse import urlsplit
from urllib.request import ProxyHandler, build_opener

from django.conf import settings
from django.db import connection

from games.live.outages import ALL_WELL_HEARTBEAT
from games.models import Heartbeat
from scripts.servers import free_port

PROGRAMS = Path(os.environ.get("COURTPIECE_TEST_PROGRAMS") or Path(sys.executable).parent)
fetch = build_opener(ProxyHandler({})).open


def eventually(condition, seconds=30):
    """The first true value of `condition()`."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"still not so after {seconds} s"
        time.sleep(0.05)
    return value


class Site:
    def __init__(self, env):
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.processes = []
        self.log = Path(tempfile.mkstemp(dir=settings.DATA_DIR, suffix=".log")[1])
        self.log_read = 0
        self.env = (
            os.environ
            | {
                "DJANGO_SETTINGS_MODULE": "courtpiece_site.settings",
                "COURTPIECE_PACE": "0.01",
                "COURTPIECE_THINK_MS": "5",
                "COURTPIECE_MASTER_AT_START": "0",
            }
            | env
        )
        if settings.DATABASE_URL:
            name = connection.settings_dict["NAME"]
            self.env["DATABASE_URL"] = urlsplit(settings.DATABASE_URL)._replace(path=f"/{name}").geturl()

    def commands(self):
        if not settings.PRODUCTION:
            return [["courtpiece", "serve", "--port", str(self.port)]]
        return [
            ["daphne", "--verbosity", "0", "--port", str(self.port), "courtpiece_site.asgi:application"],
            ["celery", "--app", "courtpiece_site", "worker"],
            ["celery", "--app", "courtpiece_site", "beat"],
        ]

    def start(self):
        heartbeat = Heartbeat.objects.filter(name=ALL_WELL_HEARTBEAT).values_list("at", flat=True)
        before = heartbeat.first()
        with self.log.open("a") as log:
            for program, *arguments in self.commands():
                command = [PROGRAMS / program, *arguments]
                self.processes.append(
                    subprocess.Popen(command, env=self.env, cwd=settings.DATA_DIR, stdout=log, stderr=log)
                )
        eventually(self._answers, 90)
        eventually(lambda: heartbeat.first() != before, 90)

    def _answers(self):
        assert all(process.poll() is None for process in self.processes), self.log.read_text()
        try:
            fetch(self.url, timeout=30).close()
        except (URLError, ConnectionError):
            return False
        return True

    def kill(self):
        """As `kill -9` does."""
        for process in self.processes:
            process.kill()
            process.wait()
        self.processes = []

    def new_log(self):
        log = self.log.read_text()
        new, self.log_read = log[self.log_read :], len(log)
        return new
