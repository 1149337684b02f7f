"""Telling whose a session is, and ending a user's open sockets, which would otherwise stay signed in."""

from typing import Any

from channels.auth import get_user
from channels.db import database_sync_to_async
from django.contrib.sessions.backends.base import SessionBase
from django.db import transaction
from django.utils.crypto import salted_hmac

from courtpiece_site.core.layers import broadcast

from .models import LinkUse

LINK_USE = "link_use"
"""In the session of a browser that came in by a personal link: the id of that `LinkUse`."""


def link_was_replaced(link_use: int | None) -> bool:
    return link_use is not None and not LinkUse.objects.filter(pk=link_use).exists()


def browser_of(session: SessionBase) -> str:
    """A name for a browser, from which its cookie cannot be worked out."""
    return salted_hmac("accounts.browser", session.session_key or "").hexdigest()[:12]


async def user_id_of_socket(scope: Any) -> int:
    """0 for a visitor."""
    user_id, link_use = (await get_user(scope)).pk or 0, scope["session"].get(LINK_USE)
    return 0 if link_use and await database_sync_to_async(link_was_replaced)(link_use) else user_id


def user_group(user_id: int) -> str:
    return f"user.{user_id}"


def close_sockets(user_id: int, *, only: str | None = None) -> None:
    """Close the user's sockets: all of them, or only those of one session key."""
    event = {"type": "user.signed_out", "only": only}
    transaction.on_commit(lambda: broadcast(user_group(user_id), event))
