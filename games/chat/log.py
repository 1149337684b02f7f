"""The chat as one viewer reads it. Players do not read what watchers write."""

from accounts.models import User
from games.display.drawing import draw, isolated
from games.live.publishing import once_per_table
from games.live.registry import part
from games.live.table import Table
from games.models import Member, Message
from games.models.chat import MESSAGES_KEPT

from .phrases import PHRASES

LINES_SHOWN = 40


@part("talk")
def chat_part(table: Table, viewer: Member) -> dict[str, str]:
    if not table.mode.has_chat:
        return {}
    watching = not table.seat_of(viewer.user_id)
    unwanted = {*viewer.muted, *(blocked for blocker, blocked in _blocks(table) if blocker == viewer.user_id)}
    readable = [each for each in _recent(table, watching) if may_read(table, viewer, each)]
    lines = [_line(table, viewer, each) for each in readable if each.author_id not in unwanted]
    others = [
        (member.user_id, isolated(table.person(member.user_id).name), member.user_id in viewer.muted)
        for member in table.members.values()
        if member is not viewer and table.admits(member.user_id) and (watching or table.seat_of(member.user_id))
    ]
    days = MESSAGES_KEPT.days
    return {"talk": draw("chat/log.html", cache=False, lines=lines, others=others, days=days, watching=watching)}


def may_read(table: Table, reader: Member, message: Message) -> bool:
    """Somebody who has dropped in reads only what was written after they came."""
    if reader.dropped_in_at and message.sent_at < reader.dropped_in_at:
        return False
    return not (message.from_watcher and table.seat_of(reader.user_id))


def _line(table: Table, viewer: Member, message: Message) -> dict[str, object]:
    author = message.author_id
    known = author in table.members or author in table.former
    return {
        "id": message.pk,
        "name": isolated(table.person(author).name if known else message.author.name),
        "text": PHRASES.get(message.phrase, message.text),
        "seat": seat.number if (seat := table.seat_of(author)) else "",
        "own": author == viewer.user_id,
        "from_watcher": message.from_watcher,
    }


@once_per_table
def _recent(table: Table, with_watchers: bool) -> list[Message]:
    messages = Message.objects.filter(room=table.room.pk).select_related("author").order_by("-id")
    return list((messages if with_watchers else messages.filter(from_watcher=False))[:LINES_SHOWN])[::-1]


@once_per_table
def _blocks(table: Table) -> list[tuple[int, int]]:
    return list(User.blocked.through.objects.filter(from_user__in=table.members).values_list("from_user", "to_user"))
