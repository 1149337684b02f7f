"""Where the site's own files and its data are."""

import hashlib
import os
import secrets
import tempfile
from functools import cache
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured
from platformdirs import user_data_path

PACKAGE = Path(__file__).resolve().parent.parent
# A wheel carries templates/ and static/ inside this package; a checkout has them beside it.
ASSETS = PACKAGE if (PACKAGE / "templates").is_dir() else PACKAGE.parent


def data_folder() -> Path:
    """For the SQLite database and the secret key."""
    chosen = os.environ.get("COURTPIECE_DATA_DIR")
    return Path(chosen).expanduser().resolve() if chosen else user_data_path("courtpiece", appauthor=False)


def prepare_data_folder() -> Path:
    folder = data_folder()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
        for file in folder.glob("courtpiece.sqlite3"):
            if not os.access(file, os.R_OK | os.W_OK):
                raise PermissionError(0, f"{file.name} is read-only")
    except OSError as error:
        raise _unwritable(folder, error) from None
    return folder


@cache
def stored_secret_key() -> str:
    folder = prepare_data_folder()
    file = folder / "secret_key"
    try:
        if not file.exists() or not file.stat().st_size:
            file.touch(mode=0o600)
            file.write_text(secrets.token_urlsafe(50))
        return file.read_text().strip()
    except OSError as error:
        raise _unwritable(folder, error) from None


def _unwritable(folder: Path, error: OSError) -> ImproperlyConfigured:
    return ImproperlyConfigured(
        f"cannot write to the data folder {folder} ({error.strerror}). Set COURTPIECE_DATA_DIR to another."
    )


def static_digest() -> str:
    """Changes whenever a static file does. It is part of their addresses, so they can be cached for good."""
    digest = hashlib.sha256()
    for file in sorted((ASSETS / "static").rglob("*.*")):
        if file.is_file():
            digest.update(file.read_bytes())
    return digest.hexdigest()[:8]
