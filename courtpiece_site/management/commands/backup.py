from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import DatabaseError, connection

from courtpiece_site.core import backups
from games.models import JobResult
from games.operations.upkeep import BACKUP_BY_HAND


class Command(BaseCommand):
    help = "Copy the SQLite database to a new file. It is safe while the site is running."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")

    def handle(self, *args: str, file: Path, **options: Any) -> None:
        if connection.vendor != "sqlite":
            raise CommandError("this site is on PostgreSQL, so use pg_dump.")
        try:
            backups.copy(backups.database_file(), file)
        except backups.BackupError as error:
            raise CommandError(error) from None
        self.stdout.write(f"Saved {file}.")
        try:
            JobResult.note(BACKUP_BY_HAND)
        except DatabaseError as error:
            self.stderr.write(f"The copy is good, but the admin's front page will not show it: {error}")
