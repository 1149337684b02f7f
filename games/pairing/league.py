"""Everybody meets once, by the circle method."""

from .event import Event, Round, between, bye


def next_round(event: Event) -> Round:
    size, turn = len(event.entrants), len(event.rounds)
    # With an even number, the last entrant stands outside the circle, and meets whoever would have the bye.
    circle = size - 1 + size % 2
    if turn >= circle:
        return ()
    tables = (between((turn + step) % circle, (turn - step) % circle) for step in range(1, circle // 2 + 1))
    return (*tables, bye(turn) if size % 2 else between(turn, circle))
