"""Ending a user's open sockets, which would otherwise stay signed in."""

from django.db import transaction

from courtpiece_site.core.layers import broadcast


def user_group(user_id: int) -> str:
    return f"user.{user_id}"


def close_sockets(user_id: int, *, only: str | None = None) -> None:
    """Close the user's sockets: all of them, or only those of one session key."""
    event = {"type": "user.signed_out", "only": only}
    transaction.on_commit(lambda: broadcast(user_group(user_id), event))
