"""How long a server waits on PostgreSQL, and how to tell that a wait was given up."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import IntegrityError, InterfaceError, OperationalError, connection, transaction
from psycopg.errors import DeadlockDetected, ForeignKeyViolation, IdleInTransactionSessionTimeout, LockNotAvailable

from .refusals import Busy

TIMEOUTS = {
    # A frozen process loses its locks after this long.
    "idle_in_transaction_session_timeout": "5s",
    "lock_timeout": "2s",
    "statement_timeout": "20s",
}


def limit_waits() -> None:
    """For web processes and workers, before they connect. A command such as `migrate` may take as long as it needs."""
    settings = connection.settings_dict
    # PgBouncer refuses these as connection options, so behind it they are set on the role.
    if connection.vendor == "postgresql" and not settings.get("DISABLE_SERVER_SIDE_CURSORS"):
        ours = " ".join(f"-c {name}={value}" for name, value in TIMEOUTS.items())
        # Those given in DATABASE_URL come last, and so win.
        given = settings["OPTIONS"].get("options", "").removeprefix(ours)
        settings["OPTIONS"]["options"] = f"{ours} {given.strip()}"


def lock_was_refused(error: OperationalError) -> bool:
    cause = error.__cause__
    on_sqlite = getattr(cause, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY
    return on_sqlite or isinstance(cause, LockNotAvailable | DeadlockDetected)


def is_outage(error: BaseException | None) -> bool:
    """Whether the database was out of reach, or ended the connection of a process that had frozen in a transaction."""
    was_cut_off = error is not None and isinstance(error.__cause__, IdleInTransactionSessionTimeout)
    return was_cut_off or isinstance(error, OperationalError | InterfaceError)


@contextmanager
def all_or_nothing() -> Iterator[None]:
    """A transaction that raises `Busy` if it waited too long for a lock, or was caught in a deadlock."""
    try:
        with transaction.atomic():
            yield
    except OperationalError as error:
        if lock_was_refused(error):
            raise Busy from error
        raise


def is_missing_row(error: IntegrityError) -> bool:
    """Whether a row was to point at another that has gone."""
    cause = error.__cause__
    on_sqlite = getattr(cause, "sqlite_errorcode", None) == sqlite3.SQLITE_CONSTRAINT_FOREIGNKEY
    return on_sqlite or isinstance(cause, ForeignKeyViolation)
