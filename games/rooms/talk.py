"""Table talk: short messages, ready-made phrases, and muting."""

from django.dispatch import Signal
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.models import User
from accounts.names import clean_text
from courtpiece_site.limits import CHAT_BY_USER
from courtpiece_site.refusals import Refused
from games.display.drawing import draw, isolated
from games.live.registry import Order, Unintelligible, command, talk_parts
from games.live.table import Table
from games.models import Kind, Member, Message
from games.models.chat import MAX_MESSAGE

from .tidying import MESSAGES_KEPT

LINES_SHOWN = 40
PHRASES = {
    "clap": "👏",
    "laugh": "😄",
    "gasp": "😮",
    "tea": "☕",
    "hello": gettext_lazy("Salaam!"),
    "well_played": gettext_lazy("Shabash, partner!"),
    "wow": gettext_lazy("Wah, what a card!"),
    "sorry": gettext_lazy("Sorry, partner"),
    "hurry": gettext_lazy("Your turn, ji"),
    "moment": gettext_lazy("One minute"),
    "good_game": gettext_lazy("Good game"),
}

about_to_speak = Signal()
"""With `table` and `member`. A receiver may raise `Refused`."""


def _count(order: Order) -> None:
    CHAT_BY_USER.spend(order.user_id)


def _check_and_count(order: Order) -> None:
    text = clean_text(order.text("text"))
    if not text:
        raise Refused(_("Type a message first."))
    if len(text) > MAX_MESSAGE:
        raise Refused(_("A message can have up to %(count)d characters.") % {"count": MAX_MESSAGE})
    _count(order)


@command("say", before_lock=_check_and_count)
def say(table: Table, order: Order) -> None:
    _post(table, order.user_id, text=clean_text(order.text("text")))


@command("phrase", before_lock=_count)
def phrase(table: Table, order: Order) -> None:
    key = " ".join(order.words)
    if key not in PHRASES:
        raise Unintelligible
    _post(table, order.user_id, text=str(PHRASES[key]), phrase=key)


@command("mute")
def mute(table: Table, order: Order) -> None:
    member = table.members[order.user_id]
    _set_muted(table, member, set(member.muted) | ({order.number(0)} & {*table.members, *table.former}))


@command("unmute")
def unmute(table: Table, order: Order) -> None:
    member = table.members[order.user_id]
    _set_muted(table, member, set(member.muted) - {order.number(0)})


def _set_muted(table: Table, member: Member, user_ids: set[int]) -> None:
    member.muted = sorted(user_ids - {member.user_id})
    member.save(update_fields=["muted"])
    table.talk_changed = True


def _post(table: Table, user_id: int, **words: str) -> None:
    if table.room.kind == Kind.SOLO:
        raise Refused(_("The computer does not chat."))
    about_to_speak.send(Table, table=table, member=table.members[user_id])
    Message.objects.create(room=table.room, author_id=user_id, from_watcher=not table.seat_of(user_id), **words)
    table.talk_changed = True


@talk_parts
def talk_log(table: Table, viewer: Member) -> dict[str, str]:
    if table.room.kind == Kind.SOLO:
        return {}
    watching = not table.seat_of(viewer.user_id)
    silenced = {*viewer.muted, *(blocked for blocker, blocked in _blocks(table) if blocker == viewer.user_id)}
    known = table.members | table.former
    lines = [
        {
            "id": message.pk,
            "name": isolated(
                table.person(message.author_id).name if message.author_id in known else message.author.name
            ),
            "text": PHRASES.get(message.phrase, message.text),
            "seat": seat.number if (seat := table.seat_of(message.author_id)) else "",
            "own": message.author_id == viewer.user_id,
            "from_watcher": message.from_watcher,
        }
        for message in _recent(table, watching)
        if message.author_id not in silenced
    ]
    others = [
        (member.user_id, isolated(table.person(member.user_id).name), member.user_id in viewer.muted)
        for member in table.members.values()
        if member is not viewer and table.admits(member.user_id) and (watching or table.seat_of(member.user_id))
    ]
    return {
        "talk": draw(
            "rooms/talk.html", cache=False, lines=lines, others=others, days=MESSAGES_KEPT.days, watching=watching
        )
    }


def _recent(table: Table, with_watchers: bool) -> list[Message]:
    key = f"talk {with_watchers}"
    if key not in table.memo:
        messages = table.room.messages.select_related("author").order_by("-id")
        table.memo[key] = list((messages if with_watchers else messages.filter(from_watcher=False))[:LINES_SHOWN])[::-1]
    recent: list[Message] = table.memo[key]
    return recent


def _blocks(table: Table) -> list[tuple[int, int]]:
    if "blocks" not in table.memo:
        blocks = User.blocked.through.objects.filter(from_user__in=table.members)
        table.memo["blocks"] = list(blocks.values_list("from_user", "to_user"))
    pairs: list[tuple[int, int]] = table.memo["blocks"]
    return pairs
