from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

from django.db import connection

from courtpiece_site.core.refusals import Refused


def race(*runners):
    """Start them together, each on its own database connection. Returns how many were not refused."""
    line = Barrier(len(runners))

    def run(runner):
        line.wait()
        try:
            runner()
        except Refused:
            return False
        finally:
            connection.close()
        return True

    with ThreadPoolExecutor(len(runners)) as threads:
        return sum(threads.map(run, runners))
