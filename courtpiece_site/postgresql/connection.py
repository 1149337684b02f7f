"""A connection that stops waiting for a server that has frozen or vanished. Such a server applies no timeout itself."""

from typing import Any, Self

from psycopg import Connection, OperationalError
from psycopg.pq import TransactionStatus

GRACE = 5
"""Seconds for an answer that takes no work, and for any other beyond the server's own `statement_timeout`."""


class TimedConnection(Connection[Any]):
    longest_wait: float | None = GRACE

    @classmethod
    def connect(cls, conninfo: str = "", **options: Any) -> Self:
        """With no `statement_timeout`, as for `migrate`, a statement may take as long as it needs."""
        options.setdefault("connect_timeout", GRACE)
        connection = super().connect(conninfo, **options)
        [(milliseconds,)] = connection.execute("SELECT setting::int FROM pg_settings WHERE name = 'statement_timeout'")
        connection.longest_wait = milliseconds / 1000 + GRACE if milliseconds else None
        return connection

    def ping(self) -> None:
        usual, self.longest_wait = self.longest_wait, GRACE
        try:
            self.execute("")
        finally:
            self.longest_wait = usual

    def wait(self, *args: Any, **options: Any) -> Any:
        """psycopg does all its waiting here. It has no setting for a time limit."""
        options.setdefault("timeout", self.longest_wait)
        try:
            return super().wait(*args, **options)
        except OperationalError:
            # The answer may still come, and must not be taken for that of the next statement.
            if self.info.transaction_status == TransactionStatus.ACTIVE:
                self.pgconn.finish()
            raise
