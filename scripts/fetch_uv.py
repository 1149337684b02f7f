"""Fetches uv from its wheel on PyPI, for a Python that has no pip. Usage: fetch_uv.py DESTINATION"""

import hashlib
import io
import json
import platform
import re
import sys
import zipfile
from pathlib import Path
from urllib.parse import urljoin
from urllib.request import Request, urlopen

INDEX = "https://pypi.org/simple/uv/"


def fits_this_machine(filename: str) -> bool:
    machine = platform.machine().lower()
    if sys.platform == "darwin":
        return "macosx" in filename and machine in filename
    return "musllinux" in filename and machine in filename


def main(destination: Path) -> None:
    with urlopen(Request(INDEX, headers={"Accept": "application/vnd.pypi.simple.v1+json"}), timeout=60) as index:
        files = [f for f in json.load(index)["files"] if fits_this_machine(f["filename"]) and not f.get("yanked")]
    if not files:
        sys.exit("uv has no build for this machine. Install it by hand: https://docs.astral.sh/uv/")
    newest = max(files, key=lambda file: [int(n) for n in re.findall(r"\d+", file["filename"].split("-")[1])])
    with urlopen(urljoin(INDEX, newest["url"]), timeout=300) as download:
        wheel = download.read()
    if hashlib.sha256(wheel).hexdigest() != newest["hashes"]["sha256"]:
        sys.exit("The download of uv was damaged. Try again.")
    with zipfile.ZipFile(io.BytesIO(wheel)) as archive:
        program = archive.read(next(name for name in archive.namelist() if name.endswith("/scripts/uv")))
    destination.parent.mkdir(parents=True, exist_ok=True)
    destination.write_bytes(program)
    destination.chmod(0o755)


if __name__ == "__main__":
    try:
        main(Path(sys.argv[1]))
    except OSError as error:
        sys.exit(f"Could not fetch uv: {error}")
