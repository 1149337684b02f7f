"""The first look at every connection: who it is from, and whether a socket may open."""

from ipaddress import ip_address, ip_network
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.http.request import split_domain_port, validate_host

from .turnstile import Turnstile


class Gate:
    def __init__(self, pages: Any, sockets: Any) -> None:
        self.pages, self.sockets = pages, Turnstile(sockets)

    async def __call__(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        scope = behind_proxy(scope)
        if scope["type"] == "http":
            await self.pages(scope, receive, send)
        elif scope["type"] == "websocket":
            if is_own_origin(_header(scope, b"origin"), _header(scope, b"host")):
                await self.sockets(scope, receive, send)
            else:
                await turn_away(scope, receive, send)


async def turn_away(scope: dict[str, Any], receive: Any, send: Any) -> None:
    await receive()
    await send({"type": "websocket.close"})


def is_own_origin(origin: str, host: str) -> bool:
    """Whether a socket was opened by one of our pages. Another port on this host is another site."""
    if origin and origin == settings.PUBLIC_URL:
        return True
    allowed = validate_host(split_domain_port(host)[0], settings.ALLOWED_HOSTS)
    schemes = [urlsplit(settings.PUBLIC_URL).scheme] if settings.SESSION_COOKIE_SECURE else ["http", "https"]
    return allowed and origin.lower() in [f"{scheme}://{host.lower()}" for scheme in schemes]


def behind_proxy(scope: dict[str, Any]) -> dict[str, Any]:
    """The scope with the real client and scheme, if it came through a proxy that we trust."""
    if not scope.get("client") or not _is_proxy(scope["client"][0]):
        return scope
    # A client can write the start of this header itself, so it is read from the end.
    hops = [hop.strip() for hop in _header(scope, b"x-forwarded-for").split(",") if hop.strip()]
    client = next((hop for hop in reversed(hops) if not _is_proxy(hop)), scope["client"][0])
    scope = scope | {"client": [client, 0]}
    if scope["type"] == "http" and _header(scope, b"x-forwarded-proto") == "https":
        scope["scheme"] = "https"
    return scope


def _is_proxy(address: str) -> bool:
    try:
        parsed = ip_address(address)
    except ValueError:
        return False
    # A server that listens on "::" sees IPv4 peers in this form.
    parsed = getattr(parsed, "ipv4_mapped", None) or parsed
    return any(parsed in ip_network(network, strict=False) for network in settings.TRUSTED_PROXIES)


def _header(scope: dict[str, Any], name: bytes) -> str:
    return ",".join(value.decode("latin-1") for key, value in scope["headers"] if key == name)
