"""A large club's pages, and what open home pages cost: python -m benchmarks.clubs [--embedded]"""

import argparse
import random
import time
from http.client import HTTPConnection
from typing import TYPE_CHECKING

from django.db import transaction

from .pages import time_pages
from .players import session_for
from .stack import Stack, running

if TYPE_CHECKING:
    from games.models import Club

MEMBERS, MATCHES = 50, 10_000
OPEN_PAGES, ASKING_EVERY = 1000, 45


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--embedded", action="store_true", help="`courtpiece serve` on SQLite")
    options = parser.parse_args()
    with running(embedded=options.embedded) as stack:
        club = large_club()
        stack.settle()
        stack.start_site()
        address = club.get_absolute_url()
        pages = {"home": "/", "club": address, "ledger": f"{address}ledger/"}
        readers = [(each.user, session_for(each.user)) for each in club.players.all()[:20] if each.user]
        time_pages(stack, {name: lambda _user, path=path: path for name, path in pages.items()}, readers)  # type: ignore[misc]
        time_pages(stack, {"ledger, just after a match": lambda _user: after_a_match(club, pages["ledger"])}, readers)
        quiet, busy = cores_used(stack, pages=0), cores_used(stack, pages=OPEN_PAGES)
        print(f"{OPEN_PAGES} open home pages add {busy - quiet:.3f} of a core to the idle site's {quiet:.3f}")


def large_club() -> "Club":
    from accounts.models import User
    from games.clubs.entries import enter_match
    from games.clubs.membership import found
    from games.models import Match
    from games.room_base.setup import Setup
    from games.samples.seeding import seed

    seed(MEMBERS, MATCHES, random.Random(0), lambda _done: None)
    keeper, *others = User.objects.order_by("pk")
    club = found(keeper, "A large club", Setup())
    for user in others:
        club.players.create(user=user, state="member")
    Match.objects.update(club=club)
    with transaction.atomic():
        for match in Match.objects.all():
            enter_match(match)
    return club


def after_a_match(club: "Club", path: str) -> str:
    """Enters the latest match again, so that the site has to add the totals up afresh."""
    from games.clubs.entries import enter_match

    enter_match(club.matches.latest("began_at"))
    return path


def cores_used(stack: Stack, pages: int) -> float:
    """Each page asks once, as its script does, on a new connection."""
    before, began = stack.cpu_seconds(), time.monotonic()
    for number in range(pages):
        time.sleep(max(0, began + number * ASKING_EVERY / pages - time.monotonic()))
        server = HTTPConnection("127.0.0.1", *stack.ports.values())
        server.request("GET", "/now/?lang=en", headers={"Accept-Encoding": "gzip"})
        assert server.getresponse().read()
        server.close()
    time.sleep(max(0, began + ASKING_EVERY - time.monotonic()))
    return (stack.cpu_seconds() - before) / (time.monotonic() - began)


if __name__ == "__main__":
    main()
