from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import connection

from courtpiece_site.core import backups
from courtpiece_site.management.data_folder import sole_use


class Command(BaseCommand):
    help = "Replace the SQLite database with a backup, while the site is stopped. The one replaced is kept."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")

    def handle(self, *args: str, file: Path, **options: Any) -> None:
        if connection.vendor != "sqlite":
            raise CommandError("this site is on PostgreSQL, so use pg_restore.")
        database = backups.database_file()
        incoming = database.with_name("restoring")
        with sole_use():
            incoming.unlink(missing_ok=True)
            try:
                backups.copy(file, incoming)
            except backups.BackupError as error:
                raise CommandError(f"{error}. Nothing was changed.") from None
            # Moved and not copied, since it may be too damaged to read. Its journal goes with it.
            kept = backups.new_path(backups.BEFORE_RESTORE)
            for part in list(database.parent.glob(f"{database.name}*")):
                part.replace(kept.with_name(part.name.replace(database.name, kept.name)))
            incoming.replace(database)
        self.stdout.write(f"Restored {file}.")
        if kept.exists():
            self.stdout.write(f"The database that it replaced is now {kept}.")
