"""Handing one message to a browser's push service, which is the only outside host that the site ever calls."""

import re
from base64 import urlsafe_b64encode
from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta
from functools import cache
from hashlib import sha256

import requests
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.conf import settings
from django.utils.module_loading import import_string
from py_vapid import Vapid
from urllib3.exceptions import InvalidHeader
from urllib3.util import Retry

from games.models import PushKey, Subscription

TIMEOUT = 10
# Nothing but a plain host can come before the path: no user, no other port and no backslash.
_ADDRESS = re.compile(r"https://([a-z0-9-]+(?:\.[a-z0-9-]+)+)(?::443)?/[!-\[\]-~]*", re.IGNORECASE | re.ASCII)


@dataclass(frozen=True)
class Message:
    text: str
    topic: str
    """A later message with the same topic replaces it while it waits at the service."""
    true_for: timedelta


@dataclass(frozen=True)
class Answer:
    status: int
    """0 if the service could not be reached."""
    retry_after: timedelta | None = None


def is_push_service(endpoint: str) -> bool:
    """The address comes from the browser, so it could be anything."""
    host = found[1].lower() if (found := _ADDRESS.fullmatch(endpoint)) else ""
    known = (each.lower().removeprefix("*") for each in settings.PUSH_HOSTS)
    return any(host.endswith(each) if each.startswith(".") else host == each for each in known)


def site_key() -> Vapid:
    """Made by whichever process first needs it."""
    return Vapid.from_pem(PushKey.objects.get_or_create(pk=1, defaults={"pem": _new_pem})[0].pem.encode())


def _new_pem() -> str:
    key = Vapid()
    key.generate_keys()
    return str(key.private_pem().decode())


def public_key() -> str:
    point = site_key().public_key.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    return urlsafe_b64encode(point).decode().rstrip("=")


def send(subscription: Subscription, message: Message, key: Vapid) -> Answer:
    """It uses no database, so any thread may call it."""
    # Imported here, since it brings in a second HTTP client that most processes never need.
    from pywebpush import WebPushException, webpush

    keys = {"p256dh": subscription.p256dh, "auth": subscription.auth}
    try:
        response = webpush(
            {"endpoint": subscription.endpoint, "keys": keys},
            message.text,
            vapid_private_key=key,
            # A fresh one each time, since the library writes this service's name into it.
            vapid_claims={"sub": _contact()},
            timeout=TIMEOUT,
            ttl=max(1, int(message.true_for.total_seconds())),
            headers={"Topic": sha256(message.topic.encode()).hexdigest()[:32], "Urgency": "high"},
            requests_session=_session(settings.PUSH_TRANSPORT),
        )
    except WebPushException as error:
        response = error.response
    except requests.RequestException:
        return Answer(0)
    with suppress(InvalidHeader, OverflowError):
        asked = Retry().parse_retry_after(response.headers.get("Retry-After", ""))
        return Answer(response.status_code, timedelta(seconds=asked))
    return Answer(response.status_code)


def _contact() -> str:
    """Whom a service can hold to account. Apple's refuses localhost, but no iPhone can subscribe to that."""
    named = [host.lstrip(".") for host in settings.CONFIGURED_HOSTS if "." in host]
    return f"https://{named[-1] if named else 'localhost'}"


class _SessionWithoutRedirects(requests.Session):
    def get_redirect_target(self, resp: requests.Response) -> None:
        return None


@cache
def _session(transport: str) -> requests.Session:
    session = _SessionWithoutRedirects()
    session.mount("https://", import_string(transport)())
    return session
