import sqlite3
import subprocess
from contextlib import closing
from datetime import timedelta

import pytest
from django.db import connection
from django.utils import timezone

from courtpiece_site.core import backups
from games.models import Heartbeat, JobResult
from games.operations.upkeep import back_up_daily
from tests.support.site import PROGRAMS, eventually
from tests.support.sockets import Socket, session_of
from tests.support.staff import admin
from tests.support.tables import client_of, look, solo

pytestmark = pytest.mark.skipif(connection.vendor != "sqlite", reason="the site backs up only SQLite")


@pytest.fixture(autouse=True)
def no_backups_yet():
    for file in backups.folder().glob("*"):
        file.unlink()


@pytest.mark.django_db(transaction=True)
def test_one_private_backup_is_made_a_day_and_kept_for_a_week(cast, clock):
    for _half_day in range(20):
        back_up_daily(timezone.now())
        clock.shift(timedelta(hours=12))
    kept = backups.stored(backups.DAILY)
    assert len(kept) == 7
    assert kept[max(kept)].stat().st_mode & 0o077 == 0
    with closing(sqlite3.connect(kept[max(kept)])) as copy:
        assert copy.execute("SELECT count(*) FROM accounts_user").fetchone() == (4,)


@pytest.mark.django_db(transaction=True)
def test_a_failed_backup_removes_no_older_one_and_is_shown_to_the_admin(clock):
    back_up_daily(timezone.now())
    clock.shift(timedelta(days=30))
    (obstacle := backups.folder() / "unfinished").mkdir()
    back_up_daily(timezone.now())
    obstacle.rmdir()
    assert len(backups.stored(backups.DAILY)) == 1
    assert JobResult.objects.get().error in client_of(admin()).get("/admin/").text


def restore(site, file):
    return subprocess.run([PROGRAMS / "courtpiece", "restore", file], env=site.env, text=True, capture_output=True)


def test_a_restore_from_the_daily_backup_resumes_a_running_match(site, cast, tmp_path):
    (made_at_the_start,) = eventually(lambda: backups.stored(backups.DAILY)).values()
    room, session = solo(cast[0], caller=0), session_of(cast[0])
    hand = Socket(site, room, cast[0], session=session).play("call:S").until(lambda page: page.legal).hand
    seq = look(room).match.seq
    made_at_the_start.unlink()
    Heartbeat.objects.filter(name__endswith="back_up_daily").delete()
    (backup,) = eventually(lambda: backups.stored(backups.DAILY)).values()
    room.matches.all().delete()
    assert "already running" in restore(site, backup).stderr

    site.kill()
    connection.close()
    (tmp_path / "notes.txt").write_text("This is not a database. " * 100)
    assert "Nothing was changed" in restore(site, tmp_path / "notes.txt").stderr
    assert restore(site, backup).returncode == 0
    site.start()

    page = Socket(site, room, cast[0], session=session).ready()
    assert (page.seq, page.hand) == (seq, hand)
    page.play(page.legal[0]).until(lambda _: page.seq >= seq + 4)
    assert len(backups.stored(backups.BEFORE_RESTORE)) == 1
