"""The web process: `daphne courtpiece_site.asgi:application`."""

import os
from typing import Any, cast

from django.core.asgi import get_asgi_application
from django.core.signals import request_finished
from django.db import connection
from django.dispatch import receiver
from django.urls import re_path

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "courtpiece_site.settings")
_pages = get_asgi_application()

from channels.auth import AuthMiddlewareStack  # noqa: E402 (these need Django set up)
from channels.routing import URLRouter  # noqa: E402

from games.live import keeper  # noqa: E402
from games.urls import socket_patterns  # noqa: E402

from .core.database import limit_waits  # noqa: E402
from .gate import Gate, turn_away  # noqa: E402
from .tuning import tune  # noqa: E402

_elsewhere: Any = re_path("", cast(Any, turn_away))
_gate = Gate(pages=_pages, sockets=AuthMiddlewareStack(URLRouter([*socket_patterns, _elsewhere])))

limit_waits()
tune()


@receiver(request_finished)
def close_sqlite(**kwargs: Any) -> None:
    """Each request has a thread of its own, so its connection is never used again."""
    if connection.vendor == "sqlite" and not connection.in_atomic_block:
        connection.close()


async def application(scope: Any, receive: Any, send: Any) -> None:
    # Daphne has no start-up hook.
    keeper.start()
    await _gate(scope, receive, send)
