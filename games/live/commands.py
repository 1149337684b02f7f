"""Socket messages: reading them, and the commands that every table has."""

from django.utils.translation import gettext as _

from courtpiece_site.refusals import Refused
from games.rules import Unreadable, parse_action
from games.rules.reading import json_object
from games.rules.shuffle import is_salt

from .clocks import clear_timeouts, give_back_seat
from .editing import Stale, editing
from .matches import add_salt, deal_next_round
from .moves import act, at_position
from .registry import BEFORE_LOCK, COMMANDS, Order, Unintelligible, command
from .table import Phase, Table

MAX_MESSAGE_BYTES = 4096
SYNC = "sync"
"""Asks for the table if it has changed. The consumer answers this one itself, without the lock."""


def read_message(user_id: int, text: str | None) -> tuple[str, Order]:
    """The command's name and its order. `text` is None for a binary frame."""
    if text is None or len(text.encode(errors="replace")) > MAX_MESSAGE_BYTES:
        raise Unintelligible
    try:
        fields = json_object(text)
    except Unreadable:
        raise Unintelligible from None
    line = "move" if "action" in fields else fields.get("do")
    name, *words = line.split(" ") if isinstance(line, str) else [""]
    if name != SYNC and name not in COMMANDS:
        raise Unintelligible
    return name, Order(user_id, tuple(words), fields)


def obey(room_id: int, name: str, order: Order, *, wait: bool = True, again: bool = False) -> None:
    """`again` if an earlier try found the room busy, and has already been counted."""
    if not again and name in BEFORE_LOCK:
        BEFORE_LOCK[name](order)
    with editing(room_id, wait=wait) as table:
        table.require_admitted(order.user_id)
        COMMANDS[name](table, order)


@command("move")
def move(table: Table, order: Order) -> None:
    seat = table.require_seat(order.user_id)
    try:
        action = parse_action(order.text("action"))
    except Unreadable:
        raise Unintelligible from None
    at_position(table, order.text("match"), order.text("seq"))
    if seat.held_since:
        raise Refused(_("The computer is holding your seat. Tap “I'm back” first."))
    # First, since a move that ends the match has absence judged at once.
    clear_timeouts(table, seat)
    act(table, seat, action, by_computer=False)


@command("salt")
def salt(table: Table, order: Order) -> None:
    seat, value = table.require_seat(order.user_id), order.text("salt")
    if not is_salt(value):
        raise Unintelligible
    if not table.running or table.running.pk != order.text("match"):
        raise Stale
    add_salt(table, seat, value)


@command("continue")
def continue_(table: Table, order: Order) -> None:
    seat = table.require_seat(order.user_id)
    at_position(table, order.text("match"), order.text("seq"))
    if table.phase != Phase.ROUND_OVER:
        raise Stale
    was_away = seat.held_since is not None
    give_back_seat(table, seat)
    seat.ready = True
    table.save_later(seat, ["ready"])
    if not table.halted and all(seat.ready or seat.computer_plays for seat in table.seats):
        deal_next_round(table)
    elif not was_away:
        table.only_for = order.user_id


@command("back")
def back(table: Table, order: Order) -> None:
    give_back_seat(table, table.require_seat(order.user_id))
