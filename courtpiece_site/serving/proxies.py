"""Who a connection is really from."""

from ipaddress import ip_address, ip_network
from typing import Any

from django.conf import settings


def behind_proxy(scope: dict[str, Any]) -> dict[str, Any]:
    """The scope with the real client and scheme, if it came through a proxy that we trust."""
    if not scope.get("client") or not _is_proxy(scope["client"][0]):
        return scope
    # A client can write the start of this header itself, so it is read from the end.
    hops = [hop.strip() for hop in header(scope, b"x-forwarded-for").split(",") if hop.strip()]
    client = next((hop for hop in reversed(hops) if not _is_proxy(hop)), scope["client"][0])
    scope = scope | {"client": [client, 0]}
    if scope["type"] == "http" and header(scope, b"x-forwarded-proto") == "https":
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


def header(scope: dict[str, Any], name: bytes) -> str:
    return ",".join(value.decode("latin-1") for key, value in scope["headers"] if key == name)
