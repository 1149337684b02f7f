"""Which pages may open a socket."""

from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.http.request import split_domain_port, validate_host

from .proxies import header


def is_from_our_page(scope: dict[str, Any]) -> bool:
    """Unlike Channels' own check, this takes another port on the same host for another site."""
    origin, host = header(scope, b"origin"), header(scope, b"host")
    if origin and origin == settings.PUBLIC_URL:
        return True
    allowed = validate_host(split_domain_port(host)[0], settings.ALLOWED_HOSTS)
    schemes = [urlsplit(settings.PUBLIC_URL).scheme] if settings.SESSION_COOKIE_SECURE else ["http", "https"]
    return allowed and origin.lower() in [f"{scheme}://{host.lower()}" for scheme in schemes]


async def refuse_socket(scope: dict[str, Any], receive: Any, send: Any) -> None:
    await receive()
    await send({"type": "websocket.close"})
