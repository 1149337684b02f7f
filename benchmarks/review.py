"""How long a worker takes to review a five-round match, and how large it grows: python -m benchmarks.review"""

import time
from http.client import HTTPConnection
from random import Random

from .stack import running

if __name__ == "__main__":
    with running(embedded=False) as stack:
        from games import bots
        from games.models import Match, Review
        from games.samples.seeding import seed

        bots.load_master()
        seed(4, 12, Random(0), lambda done: None)
        stack.start_site()
        # The sweeper hands nothing out until a web process has shown that it is alive.
        web = HTTPConnection("127.0.0.1", *stack.ports.values())
        web.request("GET", "/")
        web.getresponse().read()
        for match in [match for match in Match.objects.all() if match.rounds.count() >= 5][:4]:
            match.rounds.filter(number__gt=5).delete()
            began, review = time.perf_counter(), Review.objects.create(match=match)
            while not review.finished_at and time.perf_counter() < began + 300:
                time.sleep(0.1)
                review.refresh_from_db()
            rounds = match.rounds.filter(review__isnull=False).count()
            size = stack.megabytes()["worker 0"]
            print(f"{match.preset}: {rounds} rounds in {time.perf_counter() - began:.1f} s; the worker is {size} MB")
