"""What features plug into a live room: socket commands, timers, parts of the page, and sweeps."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import TypeAlias

from django.utils.translation import gettext as _

from courtpiece_site.refusals import Refused
from games.models import Member

from .table import Table


class Unintelligible(Refused):
    def __init__(self) -> None:
        super().__init__(_("The table did not understand that. Reload the page if it happens again."))


@dataclass(frozen=True)
class Order:
    """One socket message from a member: {"do": "swap 1 2", …}, or {"action": "AS", …} for a move."""

    user_id: int
    words: tuple[str, ...]
    """Those after the command's name."""
    fields: Mapping[str, object]

    def number(self, place: int, below: int = 2**62) -> int:
        word = self.words[place] if place < len(self.words) else ""
        if not (word.isascii() and word.isdigit() and len(word) < 20 and int(word) < below):
            raise Unintelligible
        return int(word)

    def text(self, name: str) -> str:
        if type(value := self.fields.get(name)) not in (str, int):
            raise Unintelligible
        return str(value)


Step: TypeAlias = Callable[[Table], None]
AT_ONCE = datetime(2000, 1, 1, tzinfo=UTC)
"""A time for a timer that is due whatever the clock says."""


@dataclass(frozen=True)
class Timer:
    """Something that a worker must do at a given time, unless the table has moved on."""

    name: str
    at: datetime
    plan: Callable[[], Step]
    """Runs outside the room's lock, so it may think. The step it returns runs inside, on the table read afresh."""
    prompt: bool = False
    """Worth a countdown task of its own. Other timers wait for the sweeper, up to a second."""
    penalty: bool = False
    """Counts against a person, and so is held back while the site is recovering from an outage."""


Command: TypeAlias = Callable[[Table, Order], None]
TimerSource: TypeAlias = Callable[[Table], Iterable[Timer]]
Drawer: TypeAlias = Callable[[Table, Member], Mapping[str, str]]
Sweep: TypeAlias = Callable[[datetime], None]

COMMANDS: dict[str, Command] = {}
BEFORE_LOCK: dict[str, Callable[[Order], None]] = {}
TIMER_SOURCES: list[TimerSource] = []
DRAWERS: list[Drawer] = []
SURROUNDING_DRAWERS: list[Drawer] = []
TALK_DRAWERS: list[Drawer] = []
SWEEPS: dict[Sweep, timedelta] = {}


def command(name: str, before_lock: Callable[[Order], None] | None = None) -> Callable[[Command], Command]:
    """A socket command. It runs under the room's lock, for a member whom the table admits.

    `before_lock` is for what may be slow, such as a rate limit kept in Redis. It runs once, and may refuse.
    """

    def register(function: Command) -> Command:
        COMMANDS[name] = function
        if before_lock:
            BEFORE_LOCK[name] = before_lock
        return function

    return register


def timers(source: TimerSource) -> TimerSource:
    """A function that reads, from the table alone, what is due and when."""
    TIMER_SOURCES.append(source)
    return source


def parts(drawer: Drawer) -> Drawer:
    """Draws parts of the page for one viewer, by element id, on every change. Equal ids are joined."""
    DRAWERS.append(drawer)
    return drawer


def surrounding_parts(drawer: Drawer) -> Drawer:
    """Like `parts`, for what a move within a round cannot change. An id belongs to one kind of drawer."""
    SURROUNDING_DRAWERS.append(drawer)
    return drawer


def talk_parts(drawer: Drawer) -> Drawer:
    """Like `parts`, but drawn only for a new socket and when `table.talk_changed`."""
    TALK_DRAWERS.append(drawer)
    return drawer


def sweep(every: timedelta) -> Callable[[Sweep], Sweep]:
    """Housekeeping that one worker runs this often."""

    def register(function: Sweep) -> Sweep:
        SWEEPS[function] = every
        return function

    return register


def all_timers(table: Table) -> list[Timer]:
    return [] if table.room.closed_at else [timer for source in TIMER_SOURCES for timer in source(table)]


def next_timer(table: Table) -> Timer | None:
    return min(all_timers(table), key=lambda timer: timer.at, default=None)
