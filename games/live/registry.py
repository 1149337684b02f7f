"""What features plug into a live room: socket commands, timers, parts of the page, and sweeps."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import TypeAlias

from games.models import Member

from .edit import Change
from .errors import BadMessage
from .table import Table


@dataclass(frozen=True)
class Command:
    """One socket message from a member: {"do": "swap 1 2", …}, or {"action": "AS", …} for a move."""

    user_id: int
    words: tuple[str, ...]
    """Those after the command's name."""
    fields: Mapping[str, object]

    def number(self, place: int, below: int = 2**62) -> int:
        word = self.words[place] if place < len(self.words) else ""
        if not (word.isascii() and word.isdigit() and len(word) < 20 and int(word) < below):
            raise BadMessage
        return int(word)

    def text(self, name: str) -> str:
        if type(value := self.fields.get(name)) not in (str, int):
            raise BadMessage
        return str(value)


Handler: TypeAlias = Callable[[Table, Command], None]
Step: TypeAlias = Callable[[Table], None]
Drawer: TypeAlias = Callable[[Table, Member], Mapping[str, str]]
Sweep: TypeAlias = Callable[[datetime], None]

AT_ONCE = datetime(2000, 1, 1, tzinfo=UTC)
"""A time for a timer that is due whatever the clock says."""


@dataclass(frozen=True)
class Timer:
    """Something that a worker must do at a given time, unless the table has moved on."""

    name: str
    at: datetime
    plan: Callable[[], Step]
    """Runs outside the room's lock, so it may think. The step that it returns runs inside."""
    prepare: Callable[[], None] | None = None
    """Slow work that can be done during the wait. It may never run, so `plan` must manage without it."""
    prompt: bool = False
    """Worth a countdown task of its own. Other timers wait for the sweeper, up to a second."""
    penalty: bool = False
    """Counts against a person, and so is held back while the site is recovering from an outage."""


@dataclass(frozen=True)
class Part:
    ids: tuple[str, ...]
    draw: Drawer
    redrawn_on: Change
    after_a_move: Drawer


TimerSource: TypeAlias = Callable[[Table], Iterable[Timer]]

COMMANDS: dict[str, Handler] = {}
BEFORE_LOCK: dict[str, Callable[[Command], None]] = {}
TIMER_SOURCES: list[TimerSource] = []
PARTS: list[Part] = []
SWEEPS: dict[Sweep, timedelta] = {}


def handles(name: str, before_lock: Callable[[Command], None] | None = None) -> Callable[[Handler], Handler]:
    """The handler of a socket command. It runs under the room's lock, for a member whom the table admits.

    `before_lock` is for what may be slow, such as a rate limit kept in Redis. It runs once, and may refuse.
    """

    def register(handler: Handler) -> Handler:
        if name in COMMANDS:
            raise ValueError(f"the command {name!r} already has a handler")
        COMMANDS[name] = handler
        if before_lock:
            BEFORE_LOCK[name] = before_lock
        return handler

    return register


def timers(source: TimerSource) -> TimerSource:
    """A function that reads, from the table alone, what is due and when."""
    TIMER_SOURCES.append(source)
    return source


def part(*ids: str, on: Change = Change.ROOM, after_a_move: Drawer | None = None) -> Callable[[Drawer], Drawer]:
    """The one owner of these elements of the page. It returns their HTML for one viewer, by id.

    It is drawn for a new page, on `Change.ROOM`, and on the changes in `on`.
    `after_a_move` may be a cheaper way to draw only those elements that a move can change.
    """

    def register(draw: Drawer) -> Drawer:
        if owned := set(ids).intersection(name for other in PARTS for name in other.ids):
            raise ValueError(f"{sorted(owned)} already have an owner")
        PARTS.append(Part(ids, draw, on | Change.ROOM, after_a_move or draw))
        return draw

    return register


def sweep(every: timedelta) -> Callable[[Sweep], Sweep]:
    """Housekeeping that one worker runs this often."""

    def register(function: Sweep) -> Sweep:
        SWEEPS[function] = every
        return function

    return register


def all_timers(table: Table) -> list[Timer]:
    if table.room.closed_at:
        return []
    return [timer for source in (*TIMER_SOURCES, table.mode.timers) for timer in source(table)]


def next_timer(table: Table) -> Timer | None:
    return min(all_timers(table), key=lambda timer: (timer.at, timer.name), default=None)
