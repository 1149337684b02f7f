"""A bracket of the next power of two, with every bye in its first round."""

from itertools import zip_longest

from .event import Event, Fixture, Round, between, bye


def next_round(event: Event) -> Round:
    if not event.rounds:
        size = len(event.entrants)
        byes = 2 ** (size - 1).bit_length() - size
        return (*map(bye, range(byes)), *(between(first, first + 1) for first in range(byes, size, 2)))
    # A place that nobody has won is kept as None, so that the others stay in their half of the bracket.
    places: list[int | None] = []
    for round in event.rounds:
        winners = map(_goes_on, round)
        places = [next(winners, None) if meeting else None for meeting in _meetings(places)] + list(winners)
    meetings = list(filter(None, _meetings(places)))
    if sum(map(len, meetings)) < 2:
        return ()
    return tuple(Fixture(tuple((entrant,) for entrant in meeting)) for meeting in meetings)


def _goes_on(fixture: Fixture) -> int | None:
    return next((each for side, each in enumerate(fixture.entrants) if fixture.is_bye or fixture.won_by(side)), None)


def _meetings(places: list[int | None]) -> list[list[int]]:
    return [[each for each in pair if each is not None] for pair in zip_longest(places[::2], places[1::2])]
