"""Socket messages: reading them, and the commands that every table has."""

from django.utils.translation import gettext as _

from courtpiece_site.core.refusals import Refused
from games.rules import Unreadable, parse_action
from games.rules.reading import json_object
from games.rules.shuffle import is_salt

from .clocks import give_back_seat
from .editing import Stale, editing_rows_only
from .errors import BadMessage
from .matches import add_salt, deal_next_round
from .moves import act, at_position
from .registry import BEFORE_LOCK, COMMANDS, Command, handles
from .table import Phase, Table

MAX_MESSAGE_BYTES = 4096
SYNC = "sync"
"""Asks for the table if it has changed. The consumer answers this one itself, without the lock."""


def read_message(user_id: int, text: str | None) -> tuple[str, Command]:
    """The command, after its name. `text` is None for a binary frame."""
    if text is None or len(text.encode(errors="replace")) > MAX_MESSAGE_BYTES:
        raise BadMessage
    try:
        fields = json_object(text)
    except Unreadable:
        raise BadMessage from None
    line = "move" if "action" in fields else fields.get("do")
    name, *words = line.split(" ") if isinstance(line, str) else [""]
    if name != SYNC and name not in COMMANDS:
        raise BadMessage
    return name, Command(user_id, tuple(words), fields)


def run_command(room_id: int, name: str, command: Command, *, wait: bool = True, again: bool = False) -> None:
    """`again` if an earlier try found the room busy, and has already been counted."""
    if not again and name in BEFORE_LOCK:
        BEFORE_LOCK[name](command)
    with editing_rows_only(room_id, wait=wait) as table:
        table.require_admitted(command.user_id)
        COMMANDS[name](table, command)


@handles("move")
def move(table: Table, command: Command) -> None:
    seat = table.require_seat(command.user_id)
    try:
        action = parse_action(command.text("action"))
    except Unreadable:
        raise BadMessage from None
    at_position(table, command.text("match"), command.text("seq"))
    if table.playing_out:
        raise Stale
    if seat.held_since:
        raise Refused(_("The computer is holding your seat. Tap “I'm back” first."))
    # First, since a move that ends the match has absence judged at once.
    seat.timeouts = 0
    act(table, seat, action, by_computer=False)


@handles("salt")
def salt(table: Table, command: Command) -> None:
    seat, value = table.require_seat(command.user_id), command.text("salt")
    if not is_salt(value):
        raise BadMessage
    if not table.running or table.running.pk != command.text("match"):
        raise Stale
    add_salt(table, seat, value)


@handles("continue")
def continue_(table: Table, command: Command) -> None:
    seat = table.require_seat(command.user_id)
    at_position(table, command.text("match"), command.text("seq"))
    if table.phase != Phase.ROUND_OVER:
        raise Stale
    give_back_seat(table, seat)
    seat.ready = True
    if not table.halted and all(seat.ready or seat.computer_plays for seat in table.seats):
        deal_next_round(table)


@handles("back")
def back(table: Table, command: Command) -> None:
    give_back_seat(table, table.require_seat(command.user_id))
