"""What the site assumes of crawlers, browsers, systemd, numba and Windows."""

import gzip
import json
import os
import platform
import re
import subprocess
import sys
import tomllib
from pathlib import Path
from urllib.robotparser import RobotFileParser

import pytest
import watchfiles
from django.core.management import CommandError, call_command
from packaging.requirements import Requirement
from watchfiles.run import split_cmd

from courtpiece_site.management.commands import serve
from tests.support.site import PROGRAMS, Site
from tests.support.tables import ONE_ROUND, guest, play_out, solo

ROOT = Path(__file__).parents[2]


def test_a_shared_match_may_be_fetched_for_a_preview_but_none_of_it_is_indexed(client, cast, clock):
    match, robots = play_out(solo(cast[0], ONE_ROUND), clock), RobotFileParser()
    robots.parse(client.get("/robots.txt").text.splitlines())
    for path in ("/matches/", *(f"/matches/{match.pk}/{end}" for end in ("", "rounds/1/", "review/", "record.json"))):
        page = client.get(path)
        assert page.status_code == 200 and robots.can_fetch("Twitterbot", path)
        assert page.get("X-Robots-Tag") == "noindex" or '<meta name="robots" content="noindex">' in page.text, path


# The first Safari with each, for what is newer than the style sheets' other features.
SAFARI_NEEDED = {
    r"\dcq[ibwh]\b|@container|subgrid": 16,
    r"color-mix\(": 16.2,
    r"\dlh\b|:dir\(": 16.4,
    r"text-wrap|light-dark\(|@starting-style": 17.5,
}


@pytest.mark.django_db
def test_the_oldest_safari_that_is_promised_has_all_that_the_style_sheets_use(client):
    css = "".join(file.read_text() for file in (ROOT / "static" / "css").glob("*.css"))
    needed = max(version for feature, version in SAFARI_NEEDED.items() if re.search(feature, css))
    for promise in (client.get("/").text, (ROOT / "docs" / "playing.md").read_text()):
        assert float(re.search(r"Safari ([\d.]*\d)", promise)[1]) >= needed
    assert "cqi" in re.search(r"@supports([^{]*)\{\s*\.too-old", css)[1], "an older one must be told"


SETTINGS_AS_SYSTEMD_READS_THEM = {
    "SPACES=Court Piece <rung@example.org>  ": "Court Piece <rung@example.org>",
    "DOLLARS=pa$$word$HOME$(false)`false`": "pa$$word$HOME$(false)`false`",
    "SIGNS=a;b&c #d=e": "a;b&c #d=e",
    'INNER_QUOTES=it\'s "so"': 'it\'s "so"',
    " PADDED = اردو": "اردو",
    r"SINGLE='a \n $b'": r"a \n $b",
    r'DOUBLE="a \"b\" \$c \d"': r'a "b" $c \d',
    "JOINED=a\\\nb\\\\c": "ab\\c",
    "EMPTY=": "",
    "# HASH=1": None,
    "; SEMICOLON=1": None,
}


def test_the_small_servers_command_has_the_settings_that_systemd_gives_the_site(tmp_path):
    settings, command, runuser = (tmp_path / name for name in ("courtpiece.env", "courtpiece", "runuser"))
    settings.write_text("\n".join(SETTINGS_AS_SYSTEMD_READS_THEM) + "\n")
    script = (ROOT / "deploy" / "small" / "courtpiece").read_text()
    command.write_text(script.replace("/etc/courtpiece.env", str(settings)).replace("/usr/bin/python3", sys.executable))
    runuser.write_text(f"#!{sys.executable}\nimport json, os, sys\nprint(json.dumps([sys.argv[1:], dict(os.environ)]))")
    command.chmod(0o700), runuser.chmod(0o700)
    arguments, given = json.loads(subprocess.check_output([command, "backup", "a $b"], env={"PATH": str(tmp_path)}))
    assert arguments == ["-u", "courtpiece", "--", "/opt/courtpiece/bin/courtpiece", "backup", "a $b"]
    for line, value in SETTINGS_AS_SYSTEMD_READS_THEM.items():
        assert given.get(re.search(r"\w+", line)[0]) == value


@pytest.mark.slow
def test_numba_still_heeds_its_private_option_for_a_kernel_that_allocates_nothing():
    numba, numpy = pytest.importorskip("numba"), pytest.importorskip("numpy")
    from games.bots.master import native

    assert native._OPTIONS["_nrt"] is False
    assert numba.njit(**native._OPTIONS)(lambda number: number + 1)(1) == 2
    with pytest.raises(numba.core.errors.NumbaError, match="NRT required but not enabled"):
        numba.njit(**native._OPTIONS)(lambda size: numpy.empty(size).size)(1)


@pytest.mark.parametrize("name", ["numba", "llvmlite"])
def test_no_newer_series_of_numba_is_installed_than_the_one_that_is_tested(name):
    wanted = map(Requirement, tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"])
    allowed = next(each.specifier for each in wanted if each.name == name)
    locked = next(each for each in tomllib.loads((ROOT / "uv.lock").read_text())["package"] if each["name"] == name)
    major, minor = map(int, locked["version"].split(".")[:2])
    assert locked["version"] in allowed and f"{major}.{minor + 1}" not in allowed


def test_on_windows_reload_starts_the_server_with_no_stray_quotes(monkeypatch):
    started = []

    def run_process(*folders, target, args=(), **options):
        started.extend(split_cmd(target) if isinstance(target, str) else args)

    monkeypatch.setattr(watchfiles, "run_process", run_process)
    monkeypatch.setattr(platform, "uname", lambda: platform.uname_result("Windows", "", "", "", ""))
    monkeypatch.setattr(sys, "executable", r"C:\Court Piece\python.exe")
    serve.serve_and_reload("::1", 8000)
    assert started[-5:] == ["serve", "--host", "::1", "--port", "8000"]
    assert [word for word in started if "'" in word] == []


@pytest.mark.django_db(transaction=True)
@pytest.mark.slow
def test_a_dump_is_in_utf8_whatever_the_systems_code_page(tmp_path):
    guest("عالیہ")
    ascii_only = Site({"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0", "PYTHONIOENCODING": ""}).env
    every_way = "from django.core.management import call_command as run\n"
    every_way += "for file in ('a.json', 'b.json.gz', None): run('dumpdata', 'accounts.user', output=file)"
    printed = subprocess.check_output(
        [PROGRAMS / "courtpiece", "shell", "-v0", "-c", every_way], env=ascii_only, cwd=tmp_path
    )
    for dump in ((tmp_path / "a.json").read_bytes(), gzip.decompress((tmp_path / "b.json.gz").read_bytes()), printed):
        assert json.loads(dump.decode())[0]["fields"]["display_name"] == "عالیہ"


@pytest.mark.django_db
def test_a_dump_that_fails_leaves_the_earlier_one(tmp_path):
    (file := tmp_path / "site.json").write_text("[]")
    with pytest.raises(CommandError):
        call_command("dumpdata", "nonsense", output=os.fspath(file))
    assert file.read_text() == "[]"
