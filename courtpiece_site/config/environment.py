"""Reading settings from the environment. A bad value stops the site at once, with one line."""

import os
import re
from collections.abc import Callable
from ipaddress import ip_network
from math import inf
from typing import Any, TypeVar
from urllib.parse import quote, urlsplit

from django.core.exceptions import ImproperlyConfigured
from environ import Env

T = TypeVar("T")
Number = TypeVar("Number", int, float)


def text(name: str, default: str = "") -> str:
    """As it stands. django-environ would read a value that begins with $ as the name of another variable."""
    return os.environ.get(name, default)


def read(name: str, default: T, parse: Callable[[str], T], expected: str) -> T:
    value = text(name).strip()
    try:
        return parse(value) if value else default
    except (ValueError, KeyError, OSError):
        raise ImproperlyConfigured(f"{name} must be {expected}, not {value!r}.") from None


def number(name: str, default: Number) -> Number:
    def parse(value: str) -> Number:
        if not 0 <= (parsed := type(default)(value)) < inf:
            raise ValueError
        return parsed

    return read(name, default, parse, f"a number such as {default}")


def items(value: str) -> list[str]:
    return [each.strip() for each in value.split(",") if each.strip()]


def networks(value: str) -> list[str]:
    return [str(ip_network(each, strict=False)) for each in items(value)]


def server_url(name: str, example: str) -> str:
    """A URL whose password may be written as it is. No error repeats it."""
    url = text(name).strip()
    parts = re.fullmatch(r"([\w+]+://)([^:/]*):(.*)(@[^@]*)", url)
    # An @ may also stand in a query, after the real host.
    if parts and not re.search(r"/\w*\?\w+=", parts[3]):
        url = f"{parts[1]}{quote(parts[2], safe='%')}:{quote(parts[3], safe='%')}{parts[4]}"
    try:
        # PostgreSQL takes several hosts, each with a port.
        address = urlsplit(url)
        urlsplit("//" + address.netloc.rpartition(",")[2]).port  # noqa: B018 (raises if it is no number)
        if url and not address.scheme:
            raise ValueError
    except ValueError:
        raise ImproperlyConfigured(f"{name} must look like {example}.") from None
    return url


def mail_settings(name: str) -> dict[str, Any]:
    example = "smtp+tls://user:password@host:587"
    if not (url := server_url(name, example)):
        return {}
    if urlsplit(url).scheme not in Env.EMAIL_SCHEMES:
        raise ImproperlyConfigured(f"{name} must look like {example}.")
    found: dict[str, Any] = Env.email_url_config(url)
    # django-environ takes smtps for STARTTLS, which port 465 does not speak.
    if urlsplit(url).scheme == "smtps" and found["EMAIL_PORT"] in (465, None):
        found |= {"EMAIL_USE_TLS": False, "EMAIL_USE_SSL": True}
    usual_port = 465 if found.get("EMAIL_USE_SSL") else 587 if found.get("EMAIL_USE_TLS") else 25
    return found | {"EMAIL_PORT": found["EMAIL_PORT"] or usual_port}
