import bz2
import gzip
import lzma
from collections.abc import Callable
from functools import partial
from pathlib import Path
from shutil import copyfileobj
from tempfile import TemporaryFile
from typing import Any

from django.core.management.base import CommandError, OutputWrapper
from django.core.management.commands import dumpdata

COMPRESSED: dict[str, Callable[..., Any]] = {
    ".bz2": bz2.open,
    ".gz": gzip.open,
    ".lzma": partial(lzma.open, format=lzma.FORMAT_ALONE),
    ".xz": lzma.open,
}


class Command(dumpdata.Command):
    """As Django's, but the file is for its owner alone, since it holds password hashes.

    It is also always in UTF-8, which is what `loaddata` reads. Django would write it in the system's code page.
    """

    def handle(self, *labels: str, **options: Any) -> None:
        if not options["output"]:
            super().handle(*labels, **options)
            return
        # Django cannot write a zip file either, and leaves that ending off the name.
        file = Path(str(options["output"]).removesuffix(".zip"))
        # The file is written last, so that a mistake in the arguments does not empty an earlier dump.
        with TemporaryFile("w+", encoding="utf-8") as dump:
            self.stdout = OutputWrapper(dump)
            super().handle(*labels, **options | {"output": None})
            dump.seek(0)
            try:
                file.touch(mode=0o600)
                if file.is_file():
                    file.chmod(0o600)
                with COMPRESSED.get(file.suffix, open)(file, "wt", encoding="utf-8") as target:
                    copyfileobj(dump, target)
            except OSError as error:
                raise CommandError(f"cannot write {file}: {error.strerror}") from None
