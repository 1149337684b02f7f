#!/usr/bin/env python3
"""A throw-away PostgreSQL and Redis on loopback. To run a command with them: scripts/servers.py scripts/test"""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Self


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as trial:
        return int(trial.getsockname()[1])


def wait_for_port(port: int, seconds: float = 90) -> None:
    deadline = time.monotonic() + seconds
    while True:
        try:
            return socket.create_connection(("127.0.0.1", port)).close()
        except OSError:
            if time.monotonic() > deadline:
                raise
            time.sleep(0.05)


def program(name: str) -> str:
    # Debian keeps PostgreSQL's programs off the PATH.
    debian = sorted(Path("/usr/lib/postgresql").glob(f"*/bin/{name}"), key=lambda path: float(path.parts[-3]))
    if found := str(debian[-1]) if debian else shutil.which(name):
        return found
    sys.exit(f"{name} is not installed.")


class Servers:
    def __init__(self, *, fsync: bool = True) -> None:
        """Benchmarks wait for the disk, as a real site does. Tests need not."""
        self.fsync = fsync

    def __enter__(self) -> Self:
        self.folder = Path(tempfile.mkdtemp(prefix="courtpiece-servers-", dir="/tmp"))
        self.postgres_port, self.redis_port = free_port(), free_port()
        self.env = {
            "DATABASE_URL": f"postgres://courtpiece@127.0.0.1:{self.postgres_port}/postgres",
            "REDIS_URL": f"redis://127.0.0.1:{self.redis_port}/0",
        }
        # PostgreSQL refuses to run as root.
        self.owner = "postgres" if os.geteuid() == 0 else None
        if self.owner:
            shutil.chown(self.folder, self.owner)
        self._postgres("initdb", "--username=courtpiece", "--auth=trust", "--encoding=UTF8", "--no-sync")
        self.start_postgres()
        self.start_redis()
        return self

    def __exit__(self, *error: object) -> None:
        self.stop_redis()
        self.stop_postgres()
        shutil.rmtree(self.folder)

    def start_postgres(self) -> None:
        options = f"-p {self.postgres_port} -k {self.folder} -c listen_addresses=127.0.0.1 -c max_connections=200"
        options += f" -c fsync={self.fsync}"
        self._postgres("pg_ctl", "start", "--wait", "--log", str(self.folder / "log"), "--options", options)

    def stop_postgres(self) -> None:
        """As in a crash: the next start has to recover."""
        self._postgres("pg_ctl", "stop", "--mode=immediate")

    def postgres_pid(self) -> int:
        return int((self.folder / "data" / "postmaster.pid").read_text().split()[0])

    def start_redis(self) -> None:
        options = ["--bind", "127.0.0.1", "--port", str(self.redis_port), "--save", ""]
        self.redis = subprocess.Popen([program("redis-server"), *options], cwd=self.folder, stdout=subprocess.DEVNULL)
        wait_for_port(self.redis_port)

    def stop_redis(self) -> None:
        self.redis.kill()
        self.redis.wait()

    def _postgres(self, name: str, *arguments: str) -> None:
        command = [program(name), "--pgdata", str(self.folder / "data"), *arguments]
        subprocess.run(command, user=self.owner, cwd=self.folder, stdout=subprocess.DEVNULL, check=True)


if __name__ == "__main__":
    with Servers(fsync=False) as servers:
        status = subprocess.call(sys.argv[1:], env=os.environ | servers.env)
    sys.exit(status)
