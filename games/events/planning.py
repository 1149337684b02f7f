"""Which system suits so many people in so much time, and how long it will take."""

from dataclasses import dataclass, replace
from math import ceil

from games.pairing.event import System
from games.room_base.lengths import CARDS
from games.rules import Rules
from games.rules.presets import preset_of

USUAL_DEALS, SHORT_DEALS = 4, 2
USUAL_ROUNDS, MOST_ROUNDS = 4, 20
MINUTES_A_DEAL = {True: 3, False: 6}
MINUTES_BETWEEN_ROUNDS = {True: 1, False: 5}
"""Estimates, by whether it is online."""


@dataclass(frozen=True)
class Plan:
    system: System
    rounds: int
    deals: int
    """In each match; 0 for a match to the target."""
    minutes: int


def plans(people: int, minutes: int, rules: Rules, *, online: bool) -> list[Plan]:
    """One for each system that can take so many. The first is the suggestion."""
    found = [_plan(system, people, minutes, rules, online) for system in _by_preference(people)]
    fitting = [plan for plan in found if plan.minutes <= minutes and plan.rounds >= _least_rounds(plan.system, people)]
    return fitting + sorted((plan for plan in found if plan not in fitting), key=lambda plan: plan.minutes)


def _by_preference(people: int) -> list[System]:
    """A drive needs no even number, and gives a few people more than one or two opponents."""
    in_pairs = [System.LEAGUE, System.SWISS]
    order = [System.DRIVE, *in_pairs] if people < 8 or people % 2 else [*in_pairs, System.DRIVE]
    return [system for system in (*order, System.KNOCKOUT) if entrants_of(system, people) in system.entrants]


def entrants_of(system: System, people: int) -> int:
    return people if system == System.DRIVE else ceil(people / 2)


def _least_rounds(system: System, people: int) -> int:
    """With fewer, the winner is mostly luck."""
    return min(3, rounds_of(system, entrants_of(system, people), MOST_ROUNDS))


def _plan(system: System, people: int, minutes: int, rules: Rules, online: bool) -> Plan:
    entrants = entrants_of(system, people)
    most = min(rounds_of(System.LEAGUE, entrants, 0), MOST_ROUNDS)
    for deals in (0,) if system == System.KNOCKOUT else (USUAL_DEALS, SHORT_DEALS):
        a_round = minutes_a_round(replace(rules, deals=deals), online=online)
        rounds = rounds_of(system, entrants, max(1, min(most, minutes // a_round)))
        plan = Plan(system, rounds, deals, rounds * a_round)
        if plan.minutes <= minutes and rounds >= _least_rounds(system, people):
            break
    return plan


def rounds_of(system: System, entrants: int, length: int) -> int:
    if system.has_a_length:
        return length
    return entrants - 1 + entrants % 2 if system == System.LEAGUE else (entrants - 1).bit_length()


def minutes_a_round(rules: Rules, *, online: bool) -> int:
    return ceil(_deals_in(rules) * MINUTES_A_DEAL[online]) + MINUTES_BETWEEN_ROUNDS[online]


def time_limit(rules: Rules) -> int:
    """In minutes. Online, it leaves a slow table half as long again."""
    return ceil(1.5 * minutes_a_round(rules, online=True))


def _deals_in(rules: Rules) -> float:
    cards = CARDS.get(preset_of(rules) or "", {})
    return rules.deals or (cards[rules.target] / cards[1] if rules.target in cards else min(rules.target, 12) + 1)
