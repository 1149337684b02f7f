"""The figures on the admin's front page are true."""

import re
from datetime import timedelta

import pytest
from django.core.management import call_command
from django.db import connection
from django.utils import timezone

from courtpiece_site.core import backups
from games.operations import status
from tests.support.staff import admin
from tests.support.tables import client_of, come_online, go_offline, lobby, solo


@pytest.mark.skipif(connection.vendor != "sqlite", reason="the site backs up only SQLite")
@pytest.mark.django_db(transaction=True)
def test_the_last_backup_is_the_latest_of_any_kind(clock, tmp_path, monkeypatch):
    monkeypatch.setattr(backups, "folder", lambda: tmp_path / "backups")
    backups.make(backups.DAILY)
    for back_up in (lambda: call_command("backup", tmp_path / "copy"), lambda: backups.make(backups.BEFORE_UPGRADE)):
        clock.shift(timedelta(days=3))
        assert status.summary()["backup_overdue"]
        back_up()
        shown = status.summary()
        assert (shown["last_backup"], shown["backup_overdue"]) == (timezone.now(), False)


def test_a_room_is_live_while_somebody_has_it_open(cast):
    staff, busy, never_opened, left = client_of(admin()), lobby(cast[:2]), lobby([cast[2]]), solo(cast[3])
    come_online(busy, *cast[:2]), come_online(left, cast[3]), go_offline(left, cast[3])
    assert re.search(r"<b>(\d+)</b> Live rooms", staff.get("/admin/").text)[1] == "1"
    listed = staff.get("/admin/games/room/").text
    assert [room.code in listed for room in (busy, never_opened, left)] == [True, False, False]
    assert left.code in staff.get("/admin/games/room/", {"q": "dua"}).text
