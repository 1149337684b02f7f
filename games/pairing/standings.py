"""Who stands where. Every comparison is exact."""

from dataclasses import dataclass, field
from fractions import Fraction
from itertools import zip_longest

from .event import Event, Lead, Round, System

WIN, DRAW = 2, 1


@dataclass(slots=True)
class Row:
    entrant: int
    place: int = 0
    points: int = 0
    difference: int = 0
    opposition: int = 0
    tables: int = 0
    """Those with a score or a forfeit."""
    shares: list[Fraction] = field(default_factory=list)
    """For each shared deal that they played, from 0 to 1."""
    beaten_in: int | None = None
    """The first round in which they had a table and did not win it."""

    @property
    def percent(self) -> Fraction:
        return 100 * Fraction(sum(self.shares), len(self.shares) or 1)


def standings(event: Event) -> list[Row]:
    """The best first. Entrants who are equal on everything share a place."""
    rows = totals(event)
    most = max(_results(event, row) for row in rows)
    merit = {row.entrant: _merit(event, row, most) for row in rows}
    for row in rows:
        row.place = 1 + sum(other > merit[row.entrant] for other in merit.values())
    return sorted(rows, key=lambda row: row.place)


def totals(event: Event) -> list[Row]:
    """By entrant, with no places."""
    rows = [Row(entrant) for entrant in event.numbers]
    for number, round in enumerate(event.rounds):
        _add_results(rows, event.system, round, number)
        _add_shares(rows, round)
    for table in event.tables:
        if table.score and event.system == System.SWISS:
            one, other = (rows[entrant] for entrant in table.entrants)
            one.opposition += other.points
            other.opposition += one.points
    return rows


def _add_results(rows: list[Row], system: System, round: Round, number: int) -> None:
    for fixture in round:
        for side, entrants in enumerate(fixture.sides):
            for row in (rows[entrant] for entrant in entrants):
                if fixture.is_bye:
                    row.points += WIN * (system == System.SWISS)
                elif fixture.is_finished:
                    drawn = fixture.score is not None and fixture.lead_of(side) == 0
                    row.points += WIN * fixture.won_by(side) + DRAW * drawn
                    row.difference += fixture.lead_of(side)
                    row.tables += not fixture.void
                    if row.beaten_in is None and not fixture.won_by(side):
                        row.beaten_in = number


def _add_shares(rows: list[Row], round: Round) -> None:
    """Each table's side 0 held the same cards as the others' did."""
    for deal in zip_longest(*(fixture.deals for fixture in round)):
        leads = [lead for lead in deal if lead]
        for fixture, lead in zip(round, deal, strict=True):
            if lead:
                share = share_of(lead, leads)
                for entrants, own in zip(fixture.sides, (share, 1 - share), strict=True):
                    for entrant in entrants:
                        rows[entrant].shares.append(own)


def share_of(lead: Lead, leads: list[Lead]) -> Fraction:
    """What side 0 of one table gets for a deal. `leads` are those of every table that played it, with its own."""
    halves = 2 * sum(other < lead for other in leads) + leads.count(lead) - 1
    return Fraction(halves, 2 * (len(leads) - 1)) if len(leads) > 1 else Fraction(1, 2)


def _results(event: Event, row: Row) -> int:
    return len(row.shares) if event.shared_deals else row.tables


def _merit(event: Event, row: Row, most_results: int) -> tuple[int | Fraction, ...]:
    # An average from very few results must not win.
    has_enough = 2 * _results(event, row) >= most_results
    if event.shared_deals:
        return has_enough, row.percent
    if event.system == System.DRIVE:
        return has_enough, Fraction(row.points, row.tables or 1), Fraction(row.difference, row.tables or 1)
    if event.system == System.KNOCKOUT:
        return (len(event.rounds) if row.beaten_in is None else row.beaten_in,)
    return row.points, row.opposition, row.difference
