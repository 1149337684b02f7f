"""Drawing a table once for each viewer, and sending it to their sockets."""

from collections.abc import Callable, Hashable
from functools import wraps
from itertools import groupby
from typing import Any, Concatenate, ParamSpec, TypeVar
from weakref import WeakKeyDictionary

from courtpiece_site.core.consumers import PROCESS, send_here
from courtpiece_site.core.layers import broadcast
from games.display.wording import worded_for
from games.models import Member

from .edit import Change
from .registry import PARTS
from .table import Table

P = ParamSpec("P")
T = TypeVar("T")


def room_group(room_id: int) -> str:
    return f"room.{room_id}"


def draw_for(table: Table, viewer: Member, change: Change = Change.ROOM) -> dict[str, str]:
    """The parts of the viewer's page that `change` can have changed, by element id. By default, all of them."""
    drawn: dict[str, str] = {}
    with worded_for(*_wording(viewer)):
        for part in PARTS:
            if change & part.redrawn_on:
                own = (part.after_a_move if change == Change.MOVE else part.draw)(table, viewer)
                assert own.keys() <= set(part.ids), "a part has drawn an element that it does not own"
                drawn |= own
    return drawn


def publish(table: Table, change: Change) -> None:
    """One message for the whole room. A socket that finds nothing in it for its user reads the table to learn why."""
    viewers = [member for member in table.members.values() if member.online and table.admits(member.user_id)]
    parts: dict[str, dict[str, str]] = {}
    for wording, group in groupby(sorted(viewers, key=_wording), _wording):
        with worded_for(*wording):
            parts |= {str(viewer.user_id): draw_for(table, viewer, change) for viewer in group}
    send = send_here if table.room.sockets_in == PROCESS else broadcast
    send(room_group(table.room.pk), {"type": "table.changed", "version": table.room.version, "parts": parts})


def once_per_table(read: Callable[Concatenate[Table, P], T]) -> Callable[Concatenate[Table, P], T]:
    """For what a part works out once and shows to every viewer. Not for use on a table that is still being edited."""
    results: WeakKeyDictionary[Table, dict[Hashable, T]] = WeakKeyDictionary()

    @wraps(read)
    def remembered(table: Table, /, *args: Any) -> T:
        known = results.setdefault(table, {})
        if args not in known:
            known[args] = read(table, *args)  # type: ignore[call-arg]
        return known[args]

    return remembered  # type: ignore[return-value]


def _wording(member: Member) -> tuple[str, bool]:
    return member.language, member.user.table_words
