"""How long a server waits on PostgreSQL, and how to tell that a wait was given up."""

from django.db import OperationalError, connection
from psycopg.errors import DeadlockDetected, LockNotAvailable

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
    return isinstance(error.__cause__, LockNotAvailable | DeadlockDetected)
