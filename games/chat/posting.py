"""Writing in the chat, and muting somebody in it."""

from django.utils.translation import gettext as _

from accounts.models import Sanction
from accounts.names import clean_text
from courtpiece_site.core.limits import CHAT_BY_USER
from courtpiece_site.core.refusals import Forbidden, Refused
from games.display.drawing import joined, sentence
from games.display.times import local_time
from games.live.errors import BadMessage
from games.live.registry import Command, handles
from games.live.table import Table
from games.models import Message
from games.models.chat import MAX_MESSAGE

from .phrases import PHRASES


def _count(command: Command) -> None:
    CHAT_BY_USER.spend(command.user_id)


def _check_and_count(command: Command) -> None:
    text = clean_text(command.text("text"))
    if not text:
        raise Refused(_("Type a message first."))
    if len(text) > MAX_MESSAGE:
        raise Refused(_("A message can have up to %(count)d characters.") % {"count": MAX_MESSAGE})
    _count(command)


@handles("say", before_lock=_check_and_count)
def post_message(table: Table, command: Command) -> None:
    _post(table, command.user_id, text=clean_text(command.text("text")))


@handles("phrase", before_lock=_count)
def post_phrase(table: Table, command: Command) -> None:
    key = " ".join(command.words)
    if key not in PHRASES:
        raise BadMessage
    _post(table, command.user_id, text=str(PHRASES[key]), phrase=key)


@handles("mute")
def mute(table: Table, command: Command) -> None:
    member = table.members[command.user_id]
    others = {*table.members, *table.former} - {member.user_id}
    member.muted = sorted({*member.muted, *others.intersection([command.number(0)])})


@handles("unmute")
def unmute(table: Table, command: Command) -> None:
    member = table.members[command.user_id]
    member.muted = sorted(set(member.muted) - {command.number(0)})


def _post(table: Table, user_id: int, **words: str) -> None:
    if (sanction := Sanction.in_force(user_id, Sanction.Kind.MUTE)) and sanction.until:
        muted = sentence(_("A moderator has muted you until %(until)s."), until=local_time(sanction.until))
        raise Forbidden(joined([muted, sentence(_("Reason: %(reason)s"), reason=sanction.reason)], " "))
    if reason := table.mode.chat_closed(table):
        raise Refused(reason)
    Message.objects.create(room=table.room, author_id=user_id, from_watcher=not table.seat_of(user_id), **words)
