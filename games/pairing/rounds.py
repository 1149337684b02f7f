"""The next round of an event, in any system."""

from . import drive, knockout, league, swiss
from .event import Event, Round, System

_PAIRINGS = {
    System.LEAGUE: league.next_round,
    System.SWISS: swiss.next_round,
    System.KNOCKOUT: knockout.next_round,
    System.DRIVE: drive.next_round,
}


def next_round(event: Event) -> Round:
    """Empty while a table is unfinished, when too few are left for a table, and when the event is over."""
    too_few = len(event.present) < 2 * event.system.side_size
    played_out = event.system.has_a_length and len(event.rounds) >= event.length
    if too_few or played_out or not all(fixture.is_finished for fixture in event.fixtures):
        return ()
    return _PAIRINGS[event.system](event)
