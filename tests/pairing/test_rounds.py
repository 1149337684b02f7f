"""Who meets next, in events that are played at random."""

from collections import Counter
from dataclasses import replace
from itertools import combinations, product
from random import Random

import pytest

from games.pairing.drive import FIRST_ROUNDS
from games.pairing.event import Event, Fixture, System, between, bye
from games.pairing.rounds import next_round
from games.pairing.standings import standings, totals

WON, VOID = {"score": (5, 2)}, {"void": True}
RESULTS = [WON, WON, {"score": (1, 5)}, {"score": (0, 5)}, VOID, *({"forfeit": frozenset(x)} for x in ([0], [0, 1]))]


def event_of(system, size, length=0):
    return Event(System(system), ("",) * size, length=length)


def after(event, round, results):
    finished = (each if each.is_bye else replace(each, **next(results)) for each in round)
    return replace(event, rounds=(*event.rounds, tuple(finished)))


def played_out(event):
    while round := next_round(event):
        event = after(event, round, iter(lambda: WON, None))
    return event


def eventful(system, size, rng):
    """Each position of an event with late entries, withdrawals, returns and corrections, and the round that follows."""
    event = event_of(system, size, length=size + 2)
    results = iter(lambda: rng.choice(RESULTS + [{"score": (2, 2)}] * (system != "knockout")), None)
    while round := next_round(event):
        yield event, round
        event = after(event, round, results)
        if rng.random() < 0.2:
            event = after(replace(event, rounds=event.rounds[:-1]), round, results)
        if rng.random() < 0.3:
            event = replace(event, out=event.out ^ {rng.choice(event.numbers)})
        if event.system.has_a_length and len(event.entrants) < 10 and rng.random() < 0.15:
            event = replace(event, entrants=(*event.entrants, ""))


def pairings(entrants):
    if not entrants:
        yield []
    for other in entrants[1:]:
        for rest in pairings([each for each in entrants[1:] if each != other]):
            yield [(entrants[0], other), *rest]


def byes_had(event, entrant):
    return sum(not any(entrant in each.entrants and not each.is_bye for each in round) for round in event.rounds)


@pytest.mark.parametrize("system", System)
def test_everybody_who_should_be_is_paired_once_and_the_same_record_pairs_alike(system):
    rng = Random(system)
    for _event in range(40):
        for event, round in eventful(system, rng.randint(system.entrants[0], 11), rng):
            rows = standings(event)
            still_in = sorted(row.entrant for row in rows if row.place == 1)
            expected = {"league": list(event.numbers), "knockout": still_in}.get(system, event.present)
            assert sorted(entrant for each in round for entrant in each.entrants) == expected
            assert next_round(replace(event)) == round
            assert sum(row.difference for row in rows) == 0
            assert standings(replace(event, out=frozenset())) == rows


def test_a_swiss_round_is_as_good_as_any_that_brute_force_finds():
    rng = Random(1)
    for _event in range(30):
        for event, round in eventful("swiss", rng.randint(4, 10), rng):
            points = [row.points for row in totals(event)]
            met = [set(table.entrants) for table in event.tables if table.score]

            def faults(pairs, event=event, points=points, met=met):
                tables, resting = [p for p in pairs if None not in p], [p[0] for p in pairs if None in p]
                return (
                    [byes_had(event, entrant) for entrant in resting],
                    sum(set(pair) in met for pair in tables),
                    [points[entrant] for entrant in resting],
                    sum((points[one] - points[other]) ** 2 for one, other in tables),
                )

            best = min(map(faults, pairings(event.present + [None] * (len(event.present) % 2))))
            assert faults([(*each.entrants, None)[:2] for each in round]) == best


def test_a_drive_shares_out_the_byes_and_repeats_no_partnership_that_it_could_avoid():
    rng = Random(2)
    for _event in range(30):
        for event, round in eventful("drive", rng.randint(4, 9), rng):
            partners = [set(side) for table in event.tables for side in table.sides]

            def faults(resting, sides, event=event, partners=partners):
                return sorted(byes_had(event, each) for each in resting), sum(set(side) in partners for side in sides)

            best = min(
                faults(resting, sides)
                for resting in combinations(event.present, len(event.present) % 4)
                for sides in pairings([each for each in event.present if each not in resting])
            )
            resting = [entrant for each in round if each.is_bye for entrant in each.entrants]
            assert faults(resting, [side for each in round if not each.is_bye for side in each.sides]) == best


@pytest.mark.parametrize("size", FIRST_ROUNDS)
def test_in_a_whole_drive_everybody_partners_once_and_opposes_twice_and_then_it_repeats(size):
    event = played_out(event_of("drive", size, length=size - 1 + size % 2))
    everybody = list(map(frozenset, combinations(range(size), 2)))
    assert Counter(frozenset(side) for table in event.tables for side in table.sides) == Counter(everybody)
    assert Counter(frozenset(pair) for each in event.tables for pair in product(*each.sides)) == Counter(everybody * 2)
    assert [each.sides for each in next_round(replace(event, length=99))] == [each.sides for each in event.rounds[0]]


@pytest.mark.parametrize("size", System.LEAGUE.entrants)
def test_in_a_league_everybody_meets_once(size):
    event = played_out(event_of("league", size))
    assert sorted(tuple(sorted(table.entrants)) for table in event.tables) == list(combinations(range(size), 2))
    assert event.byes() == [size % 2] * size


@pytest.mark.parametrize("size", [2, 3, 6, 8, 33, 64])
def test_a_knockout_has_its_byes_first_and_leaves_one(size):
    event = played_out(event_of("knockout", size))
    byes = [each for each in event.fixtures if each.is_bye]
    assert byes == list(event.rounds[0][: len(byes)]) == [bye(entrant) for entrant in range(len(byes))]
    assert len(list(event.tables)) == size - 1 and [row.place for row in standings(event)][:2] == [1, 2]


def test_an_empty_part_of_the_bracket_gives_byes_and_moves_nobody():
    event = event_of("knockout", 16)
    event = after(event, next_round(event), iter([VOID, VOID, VOID, *[WON] * 5]))
    assert next_round(event) == (bye(6), between(8, 10), between(12, 14))
    event = after(event, next_round(event), iter([WON, WON]))
    assert next_round(event) == (bye(6), between(8, 12))


@pytest.mark.parametrize("system", System)
def test_nobody_is_paired_while_a_table_plays_or_when_all_have_gone(system):
    event = event_of(system, 8, length=3)
    assert next_round(replace(event, rounds=(next_round(event),))) == ()
    assert next_round(after(event, next_round(event), iter([VOID, WON, WON, WON])))
    assert next_round(replace(event, out=frozenset(range(1, 8)))) == ()


def test_coming_back_or_coming_late_earns_no_bye():
    first = (Fixture(((0,), (1,)), **WON), Fixture(((2,), (3,)), **WON))
    assert next_round(replace(event_of("swiss", 5, length=3), rounds=(first,)))[-1] in (bye(1), bye(3))
