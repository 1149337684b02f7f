"""Copies of the SQLite database: making one, checking it, and clearing away the old."""

import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path

from django.db import connection
from django.utils import timezone

DAILY, BEFORE_UPGRADE, BEFORE_RESTORE = "daily", "before-upgrade", "before-restore"
KEPT = {DAILY: timedelta(days=7), BEFORE_UPGRADE: timedelta(days=30), BEFORE_RESTORE: timedelta(days=30)}
_STAMP = "%Y-%m-%d-%H%M%S"


class BackupError(Exception):
    pass


def database_file() -> Path:
    return Path(connection.settings_dict["NAME"])


def folder() -> Path:
    return database_file().with_name("backups")


def new_path(kind: str) -> Path:
    folder().mkdir(mode=0o700, exist_ok=True)
    return folder() / f"{kind}-{timezone.now():{_STAMP}}.sqlite3"


def stored(kind: str) -> dict[datetime, Path]:
    """By the time at which each was made."""
    files = folder().glob(f"{kind}-????-??-??-??????.sqlite3")
    return {datetime.strptime(file.stem, f"{kind}-{_STAMP}").replace(tzinfo=UTC): file for file in files}


def make(kind: str) -> Path:
    """A checked copy in the backups folder. It gets its name only once it is known to be good."""
    try:
        file = new_path(kind)
        unfinished = file.with_name("unfinished")
        unfinished.unlink(missing_ok=True)
        copy(database_file(), unfinished)
        return unfinished.replace(file)
    except OSError as error:
        raise BackupError(f"cannot write to {folder()}: {error.strerror}") from None


def copy(source: Path, target: Path) -> None:
    """Safe while the site runs. `target` must not exist, and is left only if it passes the check."""
    try:
        # It holds password hashes, and the secrets of running matches.
        target.touch(mode=0o600, exist_ok=False)
    except OSError as error:
        raise BackupError(f"cannot write {target}: {error.strerror}") from None
    try:
        with closing(sqlite3.connect(f"{source.resolve().as_uri()}?mode=ro", uri=True)) as database:
            database.execute("VACUUM INTO ?", [str(target)])
        with closing(sqlite3.connect(target)) as written:
            if (verdict := written.execute("PRAGMA integrity_check").fetchone()[0]) != "ok":
                raise sqlite3.DatabaseError(verdict)
            written.execute("SELECT count(*) FROM django_migrations")
    except sqlite3.Error as error:
        target.unlink()
        raise BackupError(f"cannot copy {source}: {error}") from None


def remove_old(now: datetime) -> None:
    """Call after a good backup, so that one always remains."""
    for kind, kept in KEPT.items():
        for made_at, file in stored(kind).items():
            if made_at <= now - kept:
                for each in folder().glob(f"{file.name}*"):
                    each.unlink()
