"""Keeping one room's trouble from the others, in work that goes over many."""

import logging
from collections.abc import Callable, Iterable

from django.utils import timezone

from courtpiece_site.core.refusals import Busy
from games.models import Connection, Room

from .editing import editing
from .errors import RoomGone, RoomUnreadable
from .table import Table

log = logging.getLogger(__name__)


def edit_each(room_ids: Iterable[int], change: Callable[[Table], None], *, wait: bool = True) -> bool:
    """Change each room that can be changed. Returns False if any was too busy, so that it is worth another try."""
    none_busy = True
    for room_id in list(room_ids):
        try:
            with editing(room_id, wait=wait) as table:
                change(table)
        except Busy:
            none_busy = False
        except RoomUnreadable as error:
            set_aside(room_id, error)
        except RoomGone:
            pass
        except (ValueError, LookupError, TypeError, AttributeError, AssertionError) as error:
            set_aside(room_id, error)
    return none_busy


def set_aside(room_id: int, error: Exception) -> None:
    """No worker looks at the room again until an edit of it succeeds."""
    cause = error.__cause__ or error
    reason = f"{type(cause).__name__}: {cause}"[:300]
    room = Room.objects.filter(pk=room_id)
    if room.filter(set_aside_at=None).update(set_aside_at=timezone.now(), set_aside_for=reason, due_at=None):
        log.error("Room %s cannot be read, and has been set aside. %s", room_id, reason)
    Connection.objects.filter(member__room=room_id).delete()
