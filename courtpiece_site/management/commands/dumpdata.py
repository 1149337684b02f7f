import os
from pathlib import Path
from typing import Any

from django.core.management.commands import dumpdata


class Command(dumpdata.Command):
    """As Django's, but the file is for its owner alone, since it holds password hashes."""

    def handle(self, *labels: str, **options: Any) -> None:
        if options["output"] and (file := Path(options["output"])).is_file():
            file.chmod(0o600)
        usual = os.umask(0o077)
        try:
            super().handle(*labels, **options)
        finally:
            os.umask(usual)
