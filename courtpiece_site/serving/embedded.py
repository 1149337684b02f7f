"""The whole site in one process: Daphne on the main thread, a Celery worker and beat on others."""

import threading
from collections.abc import Callable
from typing import Any


def run(host: str, port: int, on_ready: Callable[[], None]) -> bool:
    """Serve until Ctrl-C or SIGTERM. Returns False if the port could not be opened."""
    # Daphne comes first, since importing it installs the reactor that Twisted must use.
    from daphne.server import Server, twisted_loop  # isort: skip
    from celery.beat import Service
    from daphne.endpoints import build_endpoint_description_strings
    from django.urls import reverse

    from courtpiece_site.asgi import application
    from courtpiece_site.celery import app
    from games.live.leases import renewer
    from games.operations import health

    from .beat import Scheduler
    from .body_limit import limit_bodies

    reverse("home")  # Loads every view now, not during the first visit.
    worker: Any = app.WorkController(
        hostname="embedded", without_gossip=True, without_mingle=True, without_heartbeat=True
    )
    beat = Service(app, max_interval=1, scheduler_cls=Scheduler)

    def announce() -> None:
        health.wait_until_well()
        on_ready()

    def ready() -> None:
        limit_bodies(server.http_factory)
        # Daemons: every task can safely be cut short, so stopping never waits for one.
        threading.Thread(target=worker.start, name="worker", daemon=True).start()
        threading.Thread(target=beat.start, name="beat", daemon=True).start()
        twisted_loop.call_soon(renewer.start)
        # Once the loop runs, Ctrl-C is Twisted's to handle.
        twisted_loop.call_soon(threading.Thread(target=announce, name="ready", daemon=True).start)

    server = Server(
        application,
        endpoints=build_endpoint_description_strings(host=host, port=port),
        ready_callable=ready,
        # A phone that lost its network is noticed within 15 seconds.
        ping_interval=9,
        ping_timeout=6,
        websocket_max_message_size=64 * 1024,
        websocket_max_frame_size=64 * 1024,
    )
    server.run()
    if server.abort_start:
        return False
    beat.stop()
    worker.consumer.in_shutdown = True
    worker.consumer.timer.stop()
    return True
