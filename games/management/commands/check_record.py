import json
import sys
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandParser

from games.rules import RulesError
from games.rules.record import MAX_BYTES, check_file


class Command(BaseCommand):
    help = "Play match records again, and print one line of JSON for each. Exits 1 if any is bad."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("files", nargs="+", metavar="FILE")

    def handle(self, *args: str, files: list[str], **options: Any) -> None:
        all_good = True
        for name in files:
            report = check(Path(name))
            all_good &= report["ok"]
            self.stdout.write(json.dumps({"file": name} | report))
        if not all_good:
            sys.exit(1)


def check(path: Path) -> dict[str, Any]:
    try:
        with path.open("rb") as file:
            return {"ok": True} | check_file(file.read(MAX_BYTES + 1)).to_dict()
    except OSError as error:
        return {"ok": False, "error": f"cannot read the file: {error.strerror}"}
    except RulesError as error:
        return {"ok": False, "error": str(error)}
