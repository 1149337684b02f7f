"""How quickly pages answer over HTTP on a large site: python -m benchmarks.pages [--embedded]"""

import argparse
import random
import shutil
import subprocess
import time
from collections.abc import Callable, Mapping, Sequence
from http.client import HTTPConnection
from typing import Any

from .players import session_for
from .stack import PROGRAMS, Stack, percentiles, running

REQUESTS = 200


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--embedded", action="store_true", help="`courtpiece serve` on SQLite")
    parser.add_argument("--matches", type=int, default=100_000)
    parser.add_argument("--seeded", metavar="FILE", help="with --embedded: an SQLite file from `seed_matches`")
    options = parser.parse_args()
    players = max(60, options.matches // 10)

    with running(embedded=options.embedded) as stack:
        from accounts.models import User
        from games.models import Match

        seeding = [PROGRAMS / "courtpiece", "seed_matches", f"--matches={options.matches}", f"--players={players}"]
        if options.seeded:
            shutil.copy(options.seeded, stack.folder / "courtpiece.sqlite3")
        else:
            subprocess.run(seeding, check=True)
        stack.settle()
        stack.start_site()
        rng, ids = random.Random(0), list(Match.objects.values_list("pk", flat=True))
        # The busiest players, whose pages are the heaviest.
        regulars = [(user, session_for(user)) for user in User.objects.order_by("pk")[:20]]
        print(f"The busiest player has {regulars[0][0].participations.count()} matches.")
        pages = {
            "history": lambda user: f"/matches/?page={rng.randint(1, 5)}&result={rng.choice(['', 'won'])}",
            "profile": lambda user: user.get_absolute_url(),
            "leaderboard": lambda user: f"/leaderboard/?queue={rng.choice(['classic', 'double_sir'])}",
            "replay": lambda user: f"/matches/{rng.choice(ids)}/rounds/1/?step={rng.randint(0, 40)}&hands=all",
        }
        time_pages(stack, pages, regulars)


def time_pages(stack: Stack, pages: Mapping[str, Callable[[Any], str]], readers: Sequence[tuple[Any, str]]) -> None:
    """`pages` give an address for a user, and `readers` are users with their cookies."""
    server, rng = HTTPConnection("127.0.0.1", *stack.ports.values()), random.Random(0)
    for name, address in pages.items():
        times = []
        for _request in range(REQUESTS + 1):
            user, cookie = rng.choice(readers)
            path, began = address(user), time.perf_counter()
            server.request("GET", path, headers={"Cookie": cookie, "Accept-Encoding": "gzip"})
            response = server.getresponse()
            response.read()
            times.append(time.perf_counter() - began)
            assert response.status == 200, (name, response.status)
        print(f"{name}: {percentiles(times[1:])}")


if __name__ == "__main__":
    main()
