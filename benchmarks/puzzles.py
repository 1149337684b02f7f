"""How long a puzzle takes to answer a card, over HTTP: python -m benchmarks.puzzles [--embedded]"""

import argparse
import random
import time
from http.client import HTTPConnection
from urllib.parse import urlencode

from .players import session_for
from .stack import percentiles, running

TOKEN = "t" * 32


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--embedded", action="store_true", help="`courtpiece serve` on SQLite")
    with running(embedded=parser.parse_args().embedded) as stack:
        from accounts.models import User
        from games.puzzles import attempts, shipped

        stack.start_site()
        server, rng, times = HTTPConnection("127.0.0.1", *stack.ports.values()), random.Random(0), []
        for puzzle in shipped.all_puzzles().values():
            user, cards = User.objects.create_user(puzzle.id), list[str]()
            cookie = f"{session_for(user)}; csrftoken={TOKEN}"
            headers = {"Cookie": cookie, "Content-Type": "application/x-www-form-urlencoded", "Accept-Encoding": "gzip"}
            while legal := attempts.views_along(puzzle, cards)[-1].legal:
                body = urlencode({"action": rng.choice(legal), "seq": len(cards), "csrfmiddlewaretoken": TOKEN})
                began = time.perf_counter()
                server.request("POST", puzzle.get_absolute_url(), body, headers)
                response = server.getresponse()
                response.read()
                times.append(time.perf_counter() - began)
                assert response.status == 200, response.status
                cards = user.puzzle_attempts.get().cards.split()
        print(
            f"{len(times)} random cards, in every shipped puzzle: {percentiles(times)}, most {1000 * max(times):.0f} ms"
        )


if __name__ == "__main__":
    main()
