"""Drawing a table once for each viewer, and sending it to their sockets."""

from collections import defaultdict
from itertools import groupby

from courtpiece_site.layers import broadcast
from games.display.voice import speaking
from games.models import Member

from .registry import DRAWERS, SURROUNDING_DRAWERS, TALK_DRAWERS
from .table import Table


def room_group(room_id: int) -> str:
    return f"room.{room_id}"


def draw_for(table: Table, member: Member, *, changes_only: bool = False) -> dict[str, str]:
    """Every part of the page as `member` may see it, by element id."""
    parts: dict[str, str] = defaultdict(str)
    drawers = DRAWERS + ([] if changes_only and table.only_a_move else SURROUNDING_DRAWERS)
    drawers += TALK_DRAWERS if table.talk_changed or not changes_only else []
    with speaking(*_voice(member)):
        for drawer in drawers:
            for name, html in drawer(table, member).items():
                parts[name] += html
    return dict(parts)


def publish(table: Table) -> None:
    """One message for the whole room. A socket that finds nothing in it for its user asks why."""
    viewers = [member for member in table.members.values() if member.online and table.admits(member.user_id)]
    parts: dict[str, dict[str, str]] = {}
    for voice, group in groupby(sorted(viewers, key=_voice), _voice):
        with speaking(*voice):
            for viewer in group:
                concerned = table.only_for in (None, viewer.user_id)
                parts[str(viewer.user_id)] = draw_for(table, viewer, changes_only=True) if concerned else {}
    event = {"type": "table.changed", "version": table.room.version, "parts": parts}
    broadcast(room_group(table.room.pk), event)


def _voice(member: Member) -> tuple[str, bool]:
    return member.language, member.user.table_words
