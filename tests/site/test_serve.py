"""`courtpiece serve`, as somebody would run it. scripts/check-wheel runs these against an installed copy."""

import os
import re
import shutil
import signal
import socket
import subprocess
from contextlib import contextmanager
from pathlib import Path
from urllib.error import HTTPError
from urllib.parse import urljoin
from urllib.request import Request

import pytest

from tests.support.site import PROGRAMS, fetch


def command(data_dir, *arguments, **env):
    return {
        "args": [PROGRAMS / "courtpiece", "serve", *arguments],
        "env": {"PATH": os.environ["PATH"], "COURTPIECE_DATA_DIR": str(data_dir), "COURTPIECE_MASTER_AT_START": "0"}
        | env,
        "cwd": "/",
        "text": True,
        "stdout": subprocess.PIPE,
        "stderr": subprocess.STDOUT,
        # As at a terminal. Tests that a script started in the background would pass on its ignoring of Ctrl-C.
        "preexec_fn": lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    }


@contextmanager
def serving(data_dir, *arguments):
    with subprocess.Popen(**command(data_dir, "--port", "0", *arguments)) as server:
        try:
            greeting = server.stdout.readline()
            assert "is ready at" in greeting
            yield server, re.search(r"http://\S+", greeting)[0]
        finally:
            server.kill()


def test_it_says_how_to_create_an_admin_until_there_is_one(data_folder):
    def greeting():
        with serving(data_folder) as (server, _url):
            return "".join(iter(server.stdout.readline, "Ctrl-C stops it.\n"))

    assert "courtpiece createsuperuser" in greeting()
    create = [PROGRAMS / "courtpiece", "createsuperuser", "--noinput", "--username", "admin"]
    subprocess.run(**command(data_folder) | {"args": create}, check=True)
    assert "createsuperuser" not in greeting()


def test_it_serves_every_page_and_file_with_debug_off_and_stops_cleanly(tmp_path):
    with serving(tmp_path / "new" / "folder") as (server, url):
        assert fetch(url + "healthz").status == 200
        home = fetch(url)
        assert url.startswith("http://127.0.0.1:")
        assert "default-src 'self'" in home.headers["Content-Security-Policy"]
        assert "unsafe" not in home.headers["Content-Security-Policy"]
        files = re.findall(r'(?:src|href)="(/static/[^"#]+)', home.read().decode())
        assert len(files) > 4
        for file in [*files, urljoin(files[0], "../vendor/htmx/htmx.min.js")]:
            assert "max-age=31536000" in fetch(urljoin(url, file)).headers["Cache-Control"]
        with pytest.raises(HTTPError) as missing:
            fetch(url + "nowhere/")
        assert b"Nothing here" in missing.value.read()
        with pytest.raises(HTTPError, match="400"):
            fetch(Request(url, headers={"Host": "elsewhere.test"}))

        server.send_signal(signal.SIGINT)
        assert server.wait(30) == 0
        complaints = re.findall(".*(?:Traceback|WARNING|ERROR|Warning).*", server.stdout.read())
        assert len(complaints) == 1 and "elsewhere.test" in complaints[0]
    assert (tmp_path / "new" / "folder" / "secret_key").stat().st_mode & 0o077 == 0


def test_asked_to_it_answers_a_phone_by_any_address(data_folder):
    with serving(data_folder, "--host", "0.0.0.0") as (_server, url):
        assert fetch(Request(url, headers={"Host": "192.168.1.5:8000"})).status == 200


def test_with_reload_it_starts_again_on_the_same_port_when_a_template_changes(data_folder, tmp_path):
    site = tmp_path / "site"
    for folder in ("accounts", "courtpiece_site", "games", "static", "templates"):
        shutil.copytree(Path(__file__).parents[2] / folder, site / folder)
    arguments = command(data_folder, "--port", "0", "--reload", PYTHONPATH=str(site))
    with subprocess.Popen(**arguments) as server:
        addresses = (re.search(r"http://\S+", line)[0] for line in server.stdout if "is ready at" in line)
        try:
            url = next(addresses)
            assert b"Edited" not in fetch(url).read()
            (site / "templates" / "brand.html").write_text("Edited")
            assert next(addresses) == url
            assert b"Edited" in fetch(url).read()
        finally:
            server.send_signal(signal.SIGINT)
        assert server.wait(30) == 0


def test_master_is_made_ready_at_the_start_with_no_table_asking(data_folder):
    with subprocess.Popen(**command(data_folder, "--port", "0", COURTPIECE_MASTER_AT_START="")) as server:
        try:
            assert any("Master is ready" in line for line in server.stdout)
        finally:
            server.kill()


def one_line_from(**arguments):
    run = subprocess.run(**arguments, timeout=60)
    assert run.returncode == 1
    (line,) = run.stdout.splitlines()
    return line


def test_it_is_healthy_as_soon_as_it_says_ready_and_refuses_a_second_on_its_folder(data_folder):
    for _start in range(2):
        with serving(data_folder) as (_server, url):
            assert fetch(url + "healthz").status == 200
            assert "already running on the data folder" in one_line_from(**command(data_folder, "--port", "0"))


def test_a_taken_port_gets_one_clear_line(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        assert f"port {port} (Address already in use). Try another --port" in one_line_from(
            **command(tmp_path, "--port", port)
        )


def test_an_unwritable_data_folder_gets_one_clear_line(tmp_path):
    (tmp_path / "file").touch()
    assert "cannot write to the data folder" in one_line_from(**command(tmp_path / "file" / "data"))


def test_a_damaged_database_gets_one_clear_line(tmp_path):
    (tmp_path / "courtpiece.sqlite3").write_text("This is not a database. " * 100)
    assert "cannot use the database" in one_line_from(**command(tmp_path, "--port", "0"))


def test_production_refuses_to_start_without_its_secret_key_and_hosts(tmp_path):
    servers = {"DATABASE_URL": "postgres://127.0.0.1:1/none", "REDIS_URL": "redis://127.0.0.1:1"}
    for half in ({"COURTPIECE_SECRET_KEY": "k" * 50}, {"COURTPIECE_ALLOWED_HOSTS": "rung.test"}):
        assert "also set COURTPIECE_SECRET_KEY" in one_line_from(**command(tmp_path, **servers | half))
