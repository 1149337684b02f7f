"""The web process: `daphne courtpiece_site.asgi:application`."""

import os
from typing import Any, cast

from django.core.asgi import get_asgi_application
from django.core.signals import request_finished
from django.db import connection
from django.dispatch import receiver
from django.urls import re_path

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "courtpiece_site.settings")
_django = get_asgi_application()

from channels.routing import URLRouter  # noqa: E402 (these need Django set up)
from channels.sessions import SessionMiddlewareStack  # noqa: E402

from games.live.leases import renewer  # noqa: E402
from games.urls import socket_patterns  # noqa: E402

from .core.database import limit_waits  # noqa: E402
from .serving.crowds import taking_turns  # noqa: E402
from .serving.origins import is_from_our_page, refuse_socket  # noqa: E402
from .serving.proxies import behind_proxy  # noqa: E402
from .serving.slow_readers import at_the_readers_pace  # noqa: E402
from .serving.tuning import tune  # noqa: E402

_pages = taking_turns(_django)
_elsewhere: Any = re_path("", cast(Any, refuse_socket))
# A consumer looks its user up itself, once its turn to come in has come.
_sockets: Any = SessionMiddlewareStack(URLRouter([*socket_patterns, _elsewhere]))

limit_waits()
tune()


@receiver(request_finished)
def close_sqlite(**kwargs: Any) -> None:
    """Each request has a thread of its own, so its connection is never used again."""
    if connection.vendor == "sqlite" and not connection.in_atomic_block:
        connection.close()


async def application(scope: Any, receive: Any, send: Any) -> None:
    # Daphne has no start-up hook.
    renewer.start()
    scope = behind_proxy(scope)
    if scope["type"] == "http":
        await _pages(scope, receive, at_the_readers_pace(send))
    elif scope["type"] == "websocket":
        await (_sockets if is_from_our_page(scope) else refuse_socket)(scope, receive, send)
