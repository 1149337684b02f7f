"""What the commands that change the database have in common."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.core.management import call_command
from django.core.management.base import CommandError
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from filelock import FileLock, Timeout

from courtpiece_site.core import backups


@contextmanager
def sole_use() -> Iterator[None]:
    """Two servers on one SQLite database would not hear of each other's moves. The lock ends with its process."""
    if connection.vendor != "sqlite":
        yield
        return
    folder = backups.database_file().parent
    try:
        held = FileLock(folder / "serve.lock", timeout=0).acquire()
    except Timeout:
        raise CommandError(f"the site is already running on the data folder {folder}. Stop it first.") from None
    with held:
        yield


def migrate() -> Path | None:
    """Returns the backup that was made first, if there was a SQLite database to upgrade."""
    executor, saved = MigrationExecutor(connection), None
    upgrading = executor.loader.applied_migrations and executor.migration_plan(executor.loader.graph.leaf_nodes())
    if upgrading and connection.vendor == "sqlite":
        try:
            saved = backups.make(backups.BEFORE_UPGRADE)
        except backups.BackupError as error:
            raise CommandError(f"the database was not upgraded, since its backup failed: {error}") from None
    call_command("migrate", verbosity=0, interactive=False, skip_checks=True)
    return saved
