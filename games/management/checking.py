"""A command that checks files, and prints one line of JSON for each."""

import json
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandParser

from games.rules import RulesError
from games.rules.record import MAX_BYTES

Report = dict[str, Any]


class CheckingCommand(BaseCommand):
    requires_system_checks = ()

    def report_on(self, data: bytes) -> Report:
        """Raises a `RulesError` for a bad file."""
        raise NotImplementedError

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("files", nargs="+", metavar="FILE")

    def handle(self, *args: str, files: list[str], **options: Any) -> None:
        all_good = True
        for name in files:
            report = _check(Path(name), self.report_on)
            all_good &= report["ok"]
            self.stdout.write(json.dumps({"file": name} | report))
        if not all_good:
            sys.exit(1)


def _check(path: Path, report_on: Callable[[bytes], Report]) -> Report:
    try:
        with path.open("rb") as file:
            return {"ok": True} | report_on(file.read(MAX_BYTES + 1))
    except OSError as error:
        return {"ok": False, "error": f"cannot read the file: {error.strerror}"}
    except RulesError as error:
        return {"ok": False, "error": str(error)}
