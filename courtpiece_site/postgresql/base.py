"""The database backend. Django looks for it under this file's name."""

from typing import Any

from django.db.backends.postgresql import base
from psycopg import OperationalError
from psycopg_pool import ConnectionPool

from .connection import TimedConnection


class DatabaseWrapper(base.DatabaseWrapper):
    pool: ConnectionPool[Any]

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        """Check a connection from the pool, and if it is dead, replace all of them at once.

        After a restart they are all dead. The pool's own check would find that out one connection at a time, and sleep
        for longer after each.
        """
        connection = super().get_new_connection(conn_params)
        # Django has no pool for the connection with which it creates a test database.
        if isinstance(connection, TimedConnection):
            try:
                connection.ping()
            except OperationalError:
                self.pool.drain()
                self.pool.putconn(connection)
                return super().get_new_connection(conn_params)
        return connection
