"""Who is not at their tournament table, and what that costs them. `Participant.left` marks somebody who was absent."""

from collections import Counter
from collections.abc import Iterable, Iterator
from datetime import datetime, timedelta

from games.live import pace
from games.live.matches import end_match
from games.live.registry import Timer
from games.live.table import Table
from games.models import Ending, Match, Participant, Seat, Trick
from games.rules import team_of

GRACE = timedelta(minutes=2)
"""A side forfeits when none of its people has been there for this long."""
TEAMS = (0, 1)


def _seats_of(table: Table, team: int) -> list[Seat]:
    return [seat for seat in table.player_seats if team_of(seat.number) == team]


def is_ready(table: Table) -> bool:
    """Whether to deal. A missing partner is waited for only until the stand-in takes their seat."""
    waited_for = any(not (table.is_online(seat) or seat.held_since) for seat in table.player_seats)
    return not waited_for and all(_held_since(table, team) is None for team in TEAMS)


def _held_since(table: Table, team: int) -> datetime | None:
    """Since when the stand-in has had the seats of all of the team's people."""
    times = [seat.held_since for seat in _seats_of(table, team)]
    return max(filter(None, times)) if times and all(times) else None


def forfeit_timers(table: Table, match: Match) -> Iterator[Timer]:
    for team in TEAMS:
        if since := _held_since(table, team):
            at = max(since, match.resumed_at) + GRACE - pace.DISCONNECTED_WAIT
            yield Timer(f"forfeit {team}", at, lambda: _forfeit, penalty=True)


def _forfeit(table: Table) -> None:
    absent = [seat for team in TEAMS if _held_since(table, team) for seat in _seats_of(table, team)]
    table.require_match().participants.filter(pk__in=[seat.participant_id for seat in absent]).update(left=True)
    end_if_forfeited(table)


def end_if_forfeited(table: Table) -> None:
    match = table.require_match()
    if teams := forfeits(match.participants.all()):
        # A match that was never dealt is no win in anybody's history.
        winner = 1 - teams[0] if len(teams) == 1 and match.seq else None
        end_match(table, Ending.ABANDONED, winner)


def forfeits(participants: Iterable[Participant]) -> list[int]:
    """The teams all of whose people were absent."""
    people = [each for each in participants if not each.is_computer]
    marks = {team: [each.left for each in people if team_of(each.seat) == team] for team in TEAMS}
    return [team for team in TEAMS if marks[team] and all(marks[team])]


def mark_those_played_for(match: Match) -> list[Participant]:
    """Somebody for whom the stand-in played most of their cards was absent. Returns all the participants."""
    own: Counter[int] = Counter()
    for plays in Trick.objects.filter(round__match=match).values_list("plays", flat=True):
        for play in plays:
            own[play["participant"]] += -1 if play["by"] == "computer" else 1
    absent = [pk for pk, lead in own.items() if lead < 0]
    match.participants.filter(pk__in=absent, is_computer=False).update(left=True)
    return list(match.participants.all())
