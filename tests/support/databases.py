"""Databases and rows that are made once, for many tests."""

import os
import subprocess
from contextlib import contextmanager

from django.core.cache import cache
from django.db import transaction
from filelock import FileLock

from courtpiece_site.core import limits
from tests.support.site import PROGRAMS


def migrated_sqlite(folder):
    """An empty database, as `courtpiece migrate` leaves it. The first worker to ask makes it for the others."""
    with FileLock(folder / "migrated.lock"):
        if not (folder / "migrated").exists():
            env = {"PATH": os.environ["PATH"], "COURTPIECE_DATA_DIR": str(folder / "migrating")}
            subprocess.run([PROGRAMS / "courtpiece", "migrate", "--verbosity", "0"], env=env, check=True)
            (folder / "migrating").rename(folder / "migrated")
    return folder / "migrated" / "courtpiece.sqlite3"


@contextmanager
def kept_rows(django_db_blocker, make):
    """For a fixture of module scope. The rows of `make()` stay for the whole file, and each test's own are undone."""
    # This runs before `fresh_limits`, and the last test may have used a limit up.
    limits.storage().reset()
    cache.clear()
    with django_db_blocker.unblock(), transaction.atomic():
        yield make()
        transaction.set_rollback(True)
