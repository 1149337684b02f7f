"""Changing the table's speed, and each team's computers' level, from the menu."""

from collections.abc import Collection, Iterator

from django.utils.translation import gettext as _

from courtpiece_site.core.refusals import Forbidden
from games.display.drawing import draw
from games.display.scene import LEVEL_NAMES, Player
from games.live import master_fallback
from games.live.errors import BadMessage, Stale
from games.live.registry import Command, handles, part
from games.live.table import Table
from games.models import Member, Speed
from games.rules import team_of

from . import news
from .seating import notify_others

Row = tuple[str, tuple[tuple[str, str, bool], ...]]
"""A heading, and for each of its buttons: the command, the label, and whether it is the one in force."""


def _decides(table: Table, user_id: int) -> bool:
    """The host does; and where there is none, any player."""
    return table.is_host(user_id) if table.mode.has_host else table.seat_of(user_id) is not None


def _require(table: Table, user_id: int, *, offered: bool) -> None:
    if not offered:
        raise Forbidden(_("That cannot be changed at this table."))
    if table.mode.has_host:
        table.require_host(user_id)
    else:
        table.require_seat(user_id)


def _last_word(command: Command, among: Collection[str]) -> str:
    if not command.words or command.words[-1] not in among:
        raise BadMessage
    return command.words[-1]


@handles("speed")
def set_speed(table: Table, command: Command) -> None:
    _require(table, command.user_id, offered=table.mode.can_change_speed)
    if (speed := _last_word(command, Speed.values)) == table.room.speed:
        raise Stale
    table.room.speed = speed
    user = table.members[command.user_id].user
    if last_setup := user.last_choices.get(table.room.kind):
        user.remember_unless_locked(table.room.kind, last_setup | {"speed": speed})
    notify_others(table, command.user_id, news.SpeedChanged(table.room))


@handles("level")
def set_level(table: Table, command: Command) -> None:
    """Names a team and a level, which holds from the next card on, and for the room's later matches."""
    _require(table, command.user_id, offered=table.mode.can_change_levels)
    levels = list(_levels(table))
    levels[command.number(0, below=2)] = _last_word(command, LEVEL_NAMES)
    if tuple(levels) == _levels(table):
        raise Stale
    room = table.room
    room.level, room.team_levels = (levels[0], None) if levels[0] == levels[1] else (room.level, levels)
    if match := table.running:
        match.change_levels(levels)
        match.standing_in = master_fallback.needed_at_first(table)
    notify_others(table, command.user_id, news.LevelChanged(room))


def _levels(table: Table) -> tuple[str, str]:
    return table.running.levels if table.running else table.room.levels


@part("levels")
def menu_part(table: Table, viewer: Member) -> dict[str, str]:
    rows = tuple(_rows(table, viewer)) if _decides(table, viewer.user_id) else ()
    return {"levels": draw("rooms/speed_and_levels.html", rows=rows) if rows else ""}


def _rows(table: Table, viewer: Member) -> Iterator[Row]:
    if table.mode.can_change_speed:
        yield _("Speed"), tuple((f"speed {each}", str(each.label), each == table.room.speed) for each in Speed)
    if not table.mode.can_change_levels:
        return
    own = table.seat_of(viewer.user_id)
    ours = team_of(own.number) if own else 0
    for team, heading in ((ours, _("Your partner's level")), (1 - ours, _("Your opponents' level"))):
        if computers := [seat for seat in table.seats if team_of(seat.number) == team and not seat.user_id]:
            now = _levels(table)[team]
            names = _(", ").join(Player.computer(seat.number, now).name for seat in computers)
            buttons = tuple((f"level {team} {level}", str(name), level == now) for level, name in LEVEL_NAMES.items())
            yield heading if own else names, buttons
