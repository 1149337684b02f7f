import asyncio
import json
import os
import re
import subprocess
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from django.core.management import call_command

from courtpiece_site.core.threads import BACKLOG
from games.live import presence
from games.live.tasks import sweep
from games.live.threads import for_play
from games.models import Room
from scripts.servers import free_port
from tests.support.site import PROGRAMS
from tests.support.tables import client_of, come_online, dealt, play_one

PRODUCTION = {
    "DATABASE_URL": f"postgres://127.0.0.1:{free_port()}/none",
    "REDIS_URL": f"redis://127.0.0.1:{free_port()}",
    "COURTPIECE_SECRET_KEY": os.urandom(32).hex(),
    "COURTPIECE_PUBLIC_URL": "https://cards.example.org",
    "COURTPIECE_TRUSTED_PROXIES": "127.0.0.1",
}


def courtpiece(*arguments, **env):
    return subprocess.run([PROGRAMS / "courtpiece", *arguments], env=env, text=True, capture_output=True)


@pytest.mark.django_db
def test_the_ordinary_checks_are_clean_with_none_silenced(settings):
    assert settings.SILENCED_SYSTEM_CHECKS == []
    call_command("check", fail_level="WARNING")


def test_the_deployment_checks_are_clean():
    check = courtpiece("check", "--deploy", "--fail-level", "WARNING", "--tag", "security", **PRODUCTION)
    assert check.returncode == 0, check.stderr


@pytest.mark.django_db(transaction=True)
def test_healthz_says_whether_workers_are_alive(client, clock):
    sweep()
    assert client.get("/healthz").status_code == 503, "clocks are stopped while no web process renews its leases"
    presence.renew([])
    sweep()
    assert client.get("/healthz").json() == {"database": True, "workers": True, "broker": True}
    clock.shift(6)
    response = client.get("/healthz")
    assert (response.status_code, response.json()["workers"]) == (503, False)


def test_healthz_says_that_the_database_and_broker_are_down():
    ask = "from django.test import Client; print(Client().get('/healthz', headers={'host': 'localhost'}).text)"
    answer = courtpiece("shell", "-v0", "-c", ask, **PRODUCTION)
    assert json.loads(answer.stdout) == {"database": False, "workers": False, "broker": False}


def test_while_moves_are_queueing_new_rooms_are_turned_away(cast):
    client, free = client_of(cast[0]), threading.Event()

    async def backlog():
        await asyncio.gather(*(for_play.run(free.wait, 20) for _move in range(BACKLOG)))

    with ThreadPoolExecutor(1) as thread:
        thread.submit(asyncio.run, backlog())
        for _look in range(500):
            if not for_play.is_behind:
                time.sleep(0.01)
        status = client.post("/play/").status_code
        free.set()
    assert (status, client.post("/play/").status_code) == (503, 302)


def test_past_capacity_new_rooms_are_turned_away_and_running_matches_go_on(cast, settings):
    settings.MAX_TABLES, room = 1, dealt(cast)
    come_online(room, *cast)
    response = client_of(cast[0]).post("/play/")
    assert response.status_code == 503 and "Every table is taken" in response.text
    play_one(room)
    assert Room.objects.get().match.seq == 2


@pytest.mark.django_db
def test_an_oversized_request_is_refused(client):
    assert client.post("/invite/", {"name": "x" * 70_000}).status_code == 413


@pytest.mark.django_db
def test_the_manifests_icons_exist(client):
    icons = client.get("/manifest.webmanifest").json()["icons"]
    assert {icon["sizes"] for icon in icons} == {"192x192", "512x512"}
    assert all(client.get(icon["src"])["Content-Type"] == "image/png" for icon in icons)


def test_a_backup_of_sqlite_opens_as_a_site(data_folder, tmp_path):
    first, second = ({"COURTPIECE_DATA_DIR": str(folder)} for folder in (data_folder, tmp_path / "second"))
    courtpiece("seed_matches", "--players=4", "--matches=2", **first)
    (tmp_path / "second").mkdir()
    copy = tmp_path / "second" / "courtpiece.sqlite3"
    assert courtpiece("backup", copy, **first).returncode == 0
    assert "File exists" in courtpiece("backup", copy, **first).stderr
    assert len(json.loads(courtpiece("dumpdata", "games.match", **second).stdout)) == 2


@pytest.mark.django_db
def test_a_dump_is_for_its_owner_alone_even_over_an_older_one(tmp_path):
    (tmp_path / "old.json").touch(mode=0o644)
    for file in (tmp_path / "old.json", tmp_path / "new.json"):
        call_command("dumpdata", "accounts", output=str(file), verbosity=0)
        assert file.stat().st_mode & 0o077 == 0


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("COURTPIECE_TRUSTED_PROXIES", "127.0.0.1,proxy"),
        ("COURTPIECE_MAX_TABLES", "many"),
        ("COURTPIECE_PACE", "-1"),
        ("COURTPIECE_TIME_ZONE", "Lahore"),
    ],
)
def test_a_setting_that_cannot_be_used_gets_one_clear_line(name, value):
    (line,) = courtpiece("check", **PRODUCTION | {name: value}).stderr.splitlines()
    assert line.startswith(f"courtpiece: {name} must")


def test_the_deployment_guide_lists_every_setting():
    root = Path(__file__).parents[2]
    files = [file for app in ("accounts", "courtpiece_site", "games") for file in (root / app).rglob("*.py")]
    pattern = r'"((?:COURTPIECE|DJANGO|CELERY|DATABASE|REDIS)_[A-Z_]+)"'
    names = {name for file in files for name in re.findall(pattern, file.read_text())}
    guide = (root / "docs" / "deploying.md").read_text()
    assert len(names) > 10 and {name for name in names if f"`{name}`" not in guide} == set()
