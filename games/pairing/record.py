"""Reading an event's record, and saying what follows from it."""

from collections import Counter
from dataclasses import replace
from typing import Any

from games.rules.errors import BadRecord, Unreadable, quoted
from games.rules.reading import as_object, at, list_at, required

from .event import Event, Fixture, Round, Side, System
from .rounds import next_round
from .standings import Row, standings

FORMAT = "courtpiece-event/1"
MOST_ROUNDS, MOST_DEALS, MOST_POINTS = 200, 40, 10_000


def check_event(record: dict[str, Any]) -> dict[str, Any]:
    """The standings and the next round. Raises a `RulesError` that names the round and the cause."""
    event = read_event(record)
    coming = [{"sides": list(map(list, fixture.sides))} for fixture in next_round(event)]
    return {"standings": [_written(event, row) for row in standings(event)], "next": coming or None}


def _written(event: Event, row: Row) -> dict[str, float]:
    return (
        {"entrant": row.entrant, "place": row.place, "points": row.points, "difference": row.difference}
        | ({"opposition": row.opposition} if event.system == System.SWISS else {})
        | ({"percent": float(row.percent)} if event.shared_deals else {})
    )


def read_event(record: dict[str, Any]) -> Event:
    if required(record, "format") != FORMAT:
        raise Unreadable(f"the format is {quoted(record['format'])}, not {FORMAT!r}")
    if required(record, "system") not in list(System):
        raise Unreadable(f"the system must be one of {', '.join(System)}, not {quoted(record['system'])}")
    system, names = System(record["system"]), list_at(record, "entrants")
    if len(names) not in system.entrants or not all(isinstance(name, str) for name in names):
        raise Unreadable(f"the entrants of a {system} must be {system.entrants[0]} to {system.entrants[-1]} names")
    length = _number("'length'", required(record, "length"), range(1, MOST_ROUNDS + 1)) if system.has_a_length else 0
    event = Event(system, tuple(names), length=length, shared_deals=_switch(record, "shared_deals"))
    if event.shared_deals and system == System.KNOCKOUT:
        raise BadRecord("a knockout cannot have shared deals")
    with at("out"):
        out = () if record.get("out") is None else _entrants(event, record["out"])
    if len(entries := list_at(record, "rounds")) > MOST_ROUNDS:
        raise Unreadable(f"an event has at most {MOST_ROUNDS} rounds")
    rounds = []
    for number, entry in enumerate(entries, 1):
        with at(f"round {number}"):
            rounds.append(_round(event, entry))
    return replace(event, rounds=tuple(rounds), out=frozenset(out))


def _round(event: Event, entries: object) -> Round:
    if not isinstance(entries, list) or not entries:
        raise Unreadable(f"it must be a list of tables, not {quoted(entries)}")
    fixtures = []
    for number, entry in enumerate(entries, 1):
        with at(f"table {number}"):
            fixtures.append(_fixture(event, as_object(entry)))
    [(entrant, times)] = Counter(entrant for fixture in fixtures for entrant in fixture.entrants).most_common(1)
    if times > 1:
        raise BadRecord(f"entrant {entrant} is in it twice")
    return tuple(fixtures)


def _fixture(event: Event, entry: dict[str, Any]) -> Fixture:
    fixture = Fixture(_sides(event, list_at(entry, "sides")), void=_switch(entry, "void"))
    results = [key for key in ("score", "forfeit") if entry.get(key) not in (None, [])] + ["void"] * fixture.void
    if fixture.is_bye and results:
        raise BadRecord(f"a bye cannot have {results[0]!r}")
    if len(results) > 1:
        raise BadRecord(f"it has both {results[0]!r} and {results[1]!r}")
    if "forfeit" in results:
        sides = (_number("a side that forfeits", side, range(2)) for side in list_at(entry, "forfeit"))
        return replace(fixture, forfeit=frozenset(sides))
    if "score" not in results:
        return fixture
    score = _two_numbers("'score'", entry["score"], range(MOST_POINTS + 1))
    if event.system == System.KNOCKOUT and score[0] == score[1]:
        raise BadRecord("a knockout match cannot be drawn")
    if len(deals := list_at(entry, "deals") if event.shared_deals else []) > MOST_DEALS:
        raise Unreadable(f"a match has at most {MOST_DEALS} deals")
    leads = range(-MOST_POINTS, MOST_POINTS + 1)
    played = (None if deal is None else _two_numbers("a deal", deal, leads) for deal in deals)
    return replace(fixture, score=score, deals=tuple(played))


def _sides(event: Event, entries: list[Any]) -> tuple[Side, ...]:
    sides, size = tuple(_entrants(event, entry) for entry in entries), event.system.side_size
    if len(sides) not in (1, 2):
        raise BadRecord("it must have two sides, or one for a bye")
    sit_out = event.system == System.DRIVE and len(sides) == 1 and sides[0]
    if not sit_out and any(len(side) != size for side in sides):
        raise BadRecord(f"a side in a {event.system} is {'one entrant' if size == 1 else 'two entrants'}")
    return sides


def _entrants(event: Event, value: object) -> Side:
    if not isinstance(value, list):
        raise Unreadable(f"expected a list of entrants' numbers, not {quoted(value)}")
    for number in value:
        if type(number) is not int or number not in event.numbers:
            raise BadRecord(f"unknown entrant {quoted(number)}: the numbers are 0 to {event.numbers[-1]}")
    return tuple(value)


def _number(name: str, value: object, allowed: range) -> int:
    if type(value) is not int or value not in allowed:
        raise Unreadable(f"{name} must be a whole number from {allowed[0]} to {allowed[-1]}, not {quoted(value)}")
    return value


def _two_numbers(name: str, value: object, allowed: range) -> tuple[int, int]:
    if not isinstance(value, list) or len(value) != 2:
        raise Unreadable(f"{name} must be two numbers, not {quoted(value)}")
    one, other = (_number(f"each part of {name}", part, allowed) for part in value)
    return one, other


def _switch(data: dict[str, Any], key: str) -> bool:
    if not isinstance(value := data.get(key), bool | None):
        raise Unreadable(f"{key!r} must be true or false, not {quoted(value)}")
    return bool(value)
