"""The addresses at which other people can reach this site."""

from ipaddress import ip_address

import ifaddr
from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port
from django.utils.http import url_has_allowed_host_and_scheme


def is_local(host: str) -> bool:
    """Whether `host` means "this computer", and so leads a friend nowhere."""
    try:
        address = ip_address(host.strip("[]"))
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
    return address.is_loopback or address.is_unspecified


def network_address() -> str | None:
    """This computer's IPv4 address, preferring the kind that home routers give out."""
    found = [ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips if isinstance(ip.ip, str)]
    usable = [address for address in found if not is_local(address) and not ip_address(address).is_link_local]
    return min(usable, key=lambda a: (not a.startswith("192.168."), not a.startswith("10.")), default=None)


def url_of(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def shareable_origin(request: HttpRequest) -> tuple[str, bool]:
    """The start of a link to hand to a friend, and whether another device can open it."""
    if settings.PUBLIC_URL:
        return settings.PUBLIC_URL, True
    own = f"{request.scheme}://{request.get_host()}"
    if not is_local(split_domain_port(request.get_host())[0]):
        return own, True
    return settings.NETWORK_URL or own, bool(settings.NETWORK_URL)


def trusted_origin(request: HttpRequest | None) -> str:
    """The start of a link that carries a secret, such as a password reset. Never a Host that a stranger chose."""
    if settings.PUBLIC_URL or settings.NETWORK_URL:
        return str(settings.PUBLIC_URL or settings.NETWORK_URL)
    if request and "*" not in settings.ALLOWED_HOSTS:
        return f"{request.scheme}://{request.get_host()}"
    return f"http://{settings.CONFIGURED_HOSTS[0]}" if settings.CONFIGURED_HOSTS else url_of("127.0.0.1", 8000)


def own_address(asked: str, otherwise: str) -> str:
    """`asked`, if it is a path on this site."""
    ours = asked.startswith("/") and asked.isprintable() and url_has_allowed_host_and_scheme(asked, None)
    return asked if ours else otherwise
