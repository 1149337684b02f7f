"""Saves a database as one release leaves it, with the records that it gave out.

Run it in a checkout of that release, once by itself and once under scripts/servers.py:

    PYTHONPATH=. .venv/bin/python /path/to/make_fixture.py FOLDER
"""

import json
import lzma
import os
import subprocess
import sys
import tempfile
from datetime import timedelta
from pathlib import Path
from random import Random

import django
import time_machine

os.environ |= {
    "DJANGO_SETTINGS_MODULE": "courtpiece_site.settings",
    "COURTPIECE_DATA_DIR": tempfile.mkdtemp(),
    "COURTPIECE_SECRET_KEY": "for the tests alone",
    "COURTPIECE_ALLOWED_HOSTS": "testserver",
}
django.setup()

from django.core.management import call_command  # noqa: E402 (these need Django set up)
from django.db import connection  # noqa: E402
from django.utils import timezone  # noqa: E402

from games import bots  # noqa: E402
from games.coach.analysis import review_round  # noqa: E402
from games.models import Match, Outcome, Review  # noqa: E402
from games.puzzles.shipped import all_puzzles  # noqa: E402
from scripts.servers import program  # noqa: E402
from tests.support import clubs, daily, ranked, staff, tables  # noqa: E402


def fill(clock):
    players = [tables.account(name, password="seven tricks first") for name in ("Alia", "Bilal", "Chand", "Dua")]
    tables.play_out(ranked.ranked_room(players), clock)

    reviewed = tables.from_example(players, "blind-call", stop=99, target=1)[0].match
    bots.load_master()
    for row in reviewed.rounds.all():
        row.review = review_round(row, reviewed.rules, Random(1))
        row.save()
    Review.objects.create(match=reviewed, finished_at=timezone.now())

    nuisance = tables.guest("ثنا")
    room = tables.lobby([players[1], nuisance])
    staff.report(players[1], staff.said(room, nuisance, "بکواس"))
    staff.done(staff.admin(), "ban", nuisance, length="0")

    club = clubs.club_of(*players[:3], tables.guest("Nani"))
    clubs.enter(club, clubs.pad_of(players[1], "0 court", "1 round"), players[1], [*players[:3], "new"])
    clubs.change(club, players[0], "make-keeper", players[1])

    daily.made_day()
    daily.play_deals(players[2], clock, 6)

    puzzle = min(all_puzzles().values(), key=lambda each: each.id)
    wrong = next(card for card in puzzle.view.legal if card not in puzzle.position["answers"])
    tables.client_of(players[3]).post(puzzle.get_absolute_url(), {"action": wrong, "seq": 0})
    Outcome.note("mail", "Connection refused")

    running = tables.dealt(players[:1], tables.ONE_ROUND, clock=20, caller=0)
    tables.come_online(running, players[0])
    for _turn in range(4):
        tables.play_one(running)
        while tables.look(running).turn.computer_plays:
            tables.wait(running, clock, 1)


def save(folder):
    # The daily deals are withheld until their day closes.
    ended = Match.objects.exclude(ended_at=None).exclude(kind="daily")
    records = {match.pk: tables.Client().get(f"/matches/{match.pk}/record.json").json() for match in ended}
    if connection.vendor == "sqlite":
        connection.ensure_connection()
        dump = "\n".join(connection.connection.iterdump())
    else:
        command = [program("pg_dump"), "--inserts", "--no-owner", "--no-privileges", os.environ["DATABASE_URL"]]
        lines = subprocess.check_output(command, text=True).splitlines()
        dump = "\n".join(line for line in lines if not line.startswith("\\"))
    folder.mkdir(exist_ok=True)
    (folder / f"{connection.vendor}.sql.xz").write_bytes(lzma.compress(dump.encode()))
    (folder / f"{connection.vendor}.records.json").write_text(json.dumps(records) + "\n")


if __name__ == "__main__":
    call_command("migrate", verbosity=0)
    with time_machine.travel(timezone.now() - timedelta(hours=1), tick=False) as traveller:
        fill(traveller)
    save(Path(sys.argv[1]))
