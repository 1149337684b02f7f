from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import DatabaseError, connection


class Command(BaseCommand):
    help = "Copy the SQLite database to a new file. It is safe while the site is running."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")

    def handle(self, *args: str, file: Path, **options: Any) -> None:
        if connection.vendor != "sqlite":
            raise CommandError("this site is on PostgreSQL, so use pg_dump.")
        try:
            # It holds password hashes, and the secrets of running matches.
            file.touch(mode=0o600, exist_ok=False)
            with connection.cursor() as cursor:
                cursor.execute("VACUUM INTO %s", [str(file)])
        except (OSError, DatabaseError) as error:
            raise CommandError(f"cannot write {file}: {getattr(error, 'strerror', error)}") from None
        self.stdout.write(f"Saved {file}.")
