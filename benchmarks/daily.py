"""A fresh site's first daily deal, and a crowded day's pages: python -m benchmarks.daily [--embedded]"""

import argparse
import random
import time
from collections.abc import Callable
from http.client import HTTPConnection
from typing import Any

from django.db.models import F
from django.utils import timezone

from .pages import time_pages
from .players import session_for
from .stack import running

ENTRIES, EARLIER_DAYS = 10_000, 6


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--embedded", action="store_true", help="`courtpiece serve` on SQLite")
    with running(embedded=parser.parse_args().embedded, COURTPIECE_MASTER_AT_START="1") as stack:
        from accounts.models import User
        from games.live.master_fallback import READY_HEARTBEAT
        from games.models import DailyDay, Heartbeat
        from games.samples.daily import enter, play_past_days

        stack.start_site()
        # Sweeps begin once a web process has had its first visit.
        visit = HTTPConnection("127.0.0.1", *stack.ports.values())
        visit.request("GET", "/")
        visit.getresponse().read()
        wait_for(Heartbeat.objects.filter(name=READY_HEARTBEAT).exists)
        wait_for(lambda: DailyDay.objects.filter(made=6).count() == 2)
        # As on a site that has just started, but with Master already loaded.
        DailyDay.objects.all().delete()
        today, began = DailyDay.objects.filter(pk=timezone.localdate()), time.monotonic()
        for deals in (1, 6):
            wait_for(today.filter(made__gte=deals).exists)
            print(f"deal {deals} is ready after {time.monotonic() - began:.1f} s")
        wait_for(lambda: DailyDay.objects.filter(made=6).count() == 2)

        rng, users = random.Random(0), User.objects.bulk_create(User(username=f"p{n}") for n in range(ENTRIES))
        play_past_days(users, rng, EARLIER_DAYS)
        enter(today.get(), users, rng)
        stack.settle()

        def after_a_new_result(path: str) -> Callable[[Any], str]:
            return lambda _user: path if today.update(version=F("version") + 1) else ""

        paths = {"daily": "/daily/", **{p: f"/daily/tables/?period={p}" for p in ("day", "week", "month")}}
        readers = [(user, session_for(user)) for user in rng.sample(users, 20)]
        print("Before each request the day's table is made stale, as a new result makes it.")
        time_pages(stack, {name: after_a_new_result(path) for name, path in paths.items()}, readers)


def wait_for(condition: Callable[[], bool]) -> None:
    deadline = time.monotonic() + 600
    while not condition():
        assert time.monotonic() < deadline, "the site never got there"
        time.sleep(0.05)


if __name__ == "__main__":
    main()
