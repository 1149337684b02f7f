"""What a release stored opens whole. Each folder here holds one release's databases; see make_fixture.py."""

import json
import lzma
from datetime import timedelta
from pathlib import Path

import pytest
from django.core.management import call_command
from django.db import connection
from django.test import Client

from accounts.models import User
from courtpiece_site.core import backups
from games.models import Club, DailyEntry, Match, Outcome, Rating, SolverRating
from games.rules import check_record
from tests.support.clubs import tap, totals
from tests.support.site import Site
from tests.support.sockets import Socket
from tests.support.tables import client_of, look

RELEASES = sorted(file.parent for file in Path(__file__).parent.glob("*/sqlite.sql.xz"))
WITH_CLUBS = [folder for folder in RELEASES if folder.name != "a465b96"]
# Django fills these in again, and the site's heartbeats and leases are not users' data.
NOT_KEPT = {"django_migrations", "games_heartbeat", "games_connection"}


def load(release):
    sql = lzma.decompress((release / f"{connection.vendor}.sql.xz").read_bytes()).decode()
    if connection.vendor == "sqlite":
        connection.close()
        for file in backups.database_file().parent.glob("courtpiece.sqlite3*"):
            file.unlink()
        connection.ensure_connection()
        connection.connection.executescript(f"PRAGMA foreign_keys = OFF; {sql}")
    else:
        with connection.cursor() as cursor:
            cursor.execute(f"DROP SCHEMA public CASCADE; CREATE SCHEMA public; {sql}; RESET ALL")
        connection.close()
        connection.close_pool()
    connection.close()


def rows_of(table, columns):
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT {', '.join(map(connection.ops.quote_name, columns))} FROM {table}")
        return {repr(row) for row in cursor.fetchall()}


def columns_by_table():
    with connection.cursor() as cursor:
        tables = set(connection.introspection.table_names(cursor)) - NOT_KEPT
        return {t: [each.name for each in connection.introspection.get_table_description(cursor, t)] for t in tables}


@pytest.fixture(params=RELEASES, ids=lambda folder: folder.name)
def release(request, django_db_setup, django_db_blocker):
    with django_db_blocker.unblock():
        load(request.param)
        yield request.param
        call_command("migrate", verbosity=0)
        call_command("flush", interactive=False, verbosity=0)


def test_every_row_and_record_survives_and_every_page_opens(release):
    columns = columns_by_table()
    before = {table: rows_of(table, names) for table, names in columns.items()}
    assert all(before[table] for table in ("games_rating", "games_review", "games_trick", "accounts_sanction"))
    call_command("migrate", verbosity=0)
    for table, rows in before.items():
        assert rows <= rows_of(table, columns[table]), table

    alia = Client()
    assert alia.post("/accounts/login/", {"login": "alia", "password": "seven tricks first"}).status_code == 302
    for match_id, record in json.loads((release / f"{connection.vendor}.records.json").read_text()).items():
        assert alia.get(f"/matches/{match_id}/record.json").json().items() >= record.items()
        assert match_id in alia.get("/matches/").text
        for page in ("", "rounds/1/"):
            assert alia.get(f"/matches/{match_id}/{page}").status_code == 200
    assert check_record(alia.get(f"/matches/{Match.objects.get(room__kind='ranked').pk}/record.json").json()).rounds
    assert str(Rating.objects.get(user__username="Alia").shown) in alia.get("/players/Alia/").text
    assert alia.get(f"/matches/{Match.objects.exclude(review=None).get().pk}/review/").context["review"]["complete"]
    assert len(alia.post("/accounts/download/").json()["matches"]) == 2
    assert client_of(User.objects.get(display_name="ثنا")).post("/play/").status_code == 403
    assert "ثنا" in client_of(User.objects.get(is_superuser=True)).get("/admin/games/case/").text


def test_the_running_match_is_played_on_with_nobody_timed_out(release):
    backups_before = backups.stored(backups.BEFORE_UPGRADE) if connection.vendor == "sqlite" else None
    # `serve` migrates by itself.
    if connection.vendor != "sqlite":
        call_command("migrate", verbosity=0)
    site = Site({})
    try:
        site.start()
        room = Match.objects.get(ended_at=None).room
        page = Socket(site, room, room.host).ready()
        assert (len(page.hand), look(room).seats[0].timeouts) == (10, 0)
        while page.until(lambda _: page.legal or page.state("phase") == "match-over").legal:
            page.play(page.legal[0])
    finally:
        Socket.close_all()
        site.kill()
    assert check_record(Client().get(f"/matches/{room.match_id}/record.json").json()).rounds
    assert "Traceback" not in site.new_log()
    if backups_before is not None:
        assert len(backups.stored(backups.BEFORE_UPGRADE)) == len(backups_before) + 1


@pytest.mark.parametrize("release", WITH_CLUBS, indirect=True, ids=lambda folder: folder.name)
def test_a_club_a_scorepad_a_day_of_deals_and_a_puzzle_rating_open(release, clock):
    call_command("migrate", verbosity=0)
    club, entry = Club.objects.get(), DailyEntry.objects.get()
    clock.move_to(entry.day.closes_at + timedelta(hours=1), tick=False)
    bilal, chand, dua = (client_of(User.by_handle(name)) for name in ("Bilal", "Chand", "Dua"))

    assert "You are now a keeper of the club" in bilal.get("/").text
    assert totals(club)["Alia & Chand"] == "0–0 1–1 1–0"
    assert "Nani" in bilal.get(f"/clubs/{club.pk}/people/").text
    assert tap(club.scorepads.get(), User.by_handle("Bilal"), "0 round").status_code == 302
    assert totals(club)["Alia & Chand"] == "0–0 2–1 1–0"
    assert "Place 1 of 1" in chand.get(entry.day.get_absolute_url()).text
    assert all(check_record(chand.get(f"/matches/{each.pk}/record.json").json()).rounds for each in entry.matches.all())
    assert dua.post("/accounts/download/").json()["puzzle_rating"]["tried"] == 1
    assert str(SolverRating.objects.get()) in dua.get("/players/Dua/").text
    assert Outcome.objects.get(name="mail").error == "Connection refused"
