"""Writing results into a ledger. Each entry replaces the last for its match or scorepad, so none counts twice."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime
from functools import cache
from typing import Any

from django.dispatch import receiver
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.names import look_alike
from courtpiece_site.core.refusals import Refused
from games.display.lineup import Lineup
from games.models import Club, ClubPlayer, LedgerLine, LedgerPart, Match, Participant, Scorepad
from games.rules import Outcome
from games.rules.board import COURTS
from games.scorepad import pads
from games.scorepad.pads import scorepad_begun_at_club, scorepad_changed
from games.scorepad.scoring import scored, standing_after

from . import membership
from .access import Right, require
from .credit import is_among_people, who_played
from .ledger import Ledger

NEW = "new"
"""In place of a player's id: a relative who is to be added."""
Played = Sequence[tuple[int, int, str]]
"""Each round's number, the team that won it, and the outcome."""


def enter_match(match: Match) -> None:
    LedgerLine.objects.filter(match=match).delete()
    if match.club_id is None or match.ended_at is None:
        return
    club_id, lineup = match.club_id, Lineup.of(match)

    @cache
    def player(person: Participant | None) -> int | None:
        return None if person is None or person.is_computer else _player_for(club_id, person.user_id)

    rows = [row for row in match.rounds.defer("decks") if row.winner is not None]
    rounds = [(row.number, row.winner or 0, row.outcome) for row in rows]
    players = tuple(map(player, lineup.credited))
    played = [tuple(map(player, sitters)) for sitters in who_played(lineup, rows)]
    in_parts = any(sitters != players for sitters in played)
    source = {"club_id": club_id, "match": match, "among_people": is_among_people(played), "in_parts": in_parts}
    source["drawn"] = match.is_drawn
    made = LedgerLine.objects.bulk_create(lines(source, match.ended_at, players, rounds, match.score, match.winner))
    if in_parts:
        by_sitters = defaultdict(list)
        for sitters, result in zip(played, rounds, strict=True):
            by_sitters[sitters].append(result)
        LedgerPart.objects.bulk_create(
            LedgerPart(line=line, **_side(line.team, *part)) for line in made for part in by_sitters.items()
        )


def _player_for(club_id: str, user_id: int | None) -> int:
    """Somebody who played without being a member is named in the ledger as one who has left."""
    known = ClubPlayer.objects.filter(club=club_id, user=user_id).first() if user_id else None
    left = {"club_id": club_id, "user_id": user_id, "state": ClubPlayer.State.LEFT, "named_at": timezone.now()}
    return (known or ClubPlayer.objects.create(**left)).pk


def offered_names(ledger: Ledger, pad: Scorepad) -> dict[int, str]:
    """By player id, those whom a name on this pad can be."""
    present = (ClubPlayer.State.MEMBER, ClubPlayer.State.RELATIVE)
    return {pk: ledger.names[pk] for pk, each in ledger.players.items() if each.state in present or pk in pad.players}


def guess_players(offered: Mapping[int, str], pad: Scorepad) -> list[int | str]:
    """For each of the pad's names, the player who has it in the ledger, or else `NEW`."""
    return [next((pk for pk, known in offered.items() if look_alike(name, known)), NEW) for name in pad.shown_names]


def name_players(pad: Scorepad, club: Club, chosen: Iterable[int | str]) -> None:
    """Under the club's lock. Each of `chosen` is a player's id, or `NEW`. The caller saves the pad."""
    before = club.players.in_bulk(pad.players)

    def player(seat: int, choice: int | str) -> int:
        if choice != NEW:
            return int(choice)
        # A form that is sent twice adds its relatives once.
        name, earlier = pad.names[seat] or _("Deleted player"), before.get(pad.players[seat]) if before else None
        is_repeat = earlier and earlier.relative_name == name and earlier.since >= pad.began_at
        return earlier.pk if earlier and is_repeat else membership.add_relative(club, name).pk

    pad.club, pad.players = club, [player(seat, choice) for seat, choice in enumerate(chosen)]
    if len(set(pad.players)) < len(pad.players):
        raise Refused(_("The four players must be four different people."))


@receiver(scorepad_begun_at_club)
def enter_new_scorepad(pad: Scorepad, club_id: str, **kwargs: Any) -> None:
    with membership.changing(club_id) as club:
        require(club, pad.owner_id, Right.USE)
        name_players(pad, club, guess_players(offered_names(Ledger(club), pad), pad))
        pads.save(pad)


@receiver(scorepad_changed)
def enter_scorepad(pad: Scorepad, **kwargs: Any) -> None:
    LedgerLine.objects.filter(scorepad=pad).delete()
    if pad.club_id is None:
        return
    results = scored(pad.rules, pad.rounds)
    standing = standing_after(results)
    rounds = [(number, each.winner, each.score.outcome.value) for number, each in enumerate(results, 1)]
    is_drawn = standing.is_over(pad.rules) and standing.winner(pad.rules) is None
    source = {"club_id": pad.club_id, "scorepad": pad, "drawn": is_drawn}
    LedgerLine.objects.bulk_create(
        lines(source, pad.began_at, pad.players, rounds, standing.score, standing.winner(pad.rules))
    )


def lines(
    source: dict[str, Any],
    at: datetime,
    players: Sequence[int | None],
    rounds: Played,
    score: tuple[int, int],
    winner: int | None,
) -> list[LedgerLine]:
    """One for each team; or none, if no round was finished."""

    def line(team: int) -> LedgerLine:
        return LedgerLine(
            **source,
            **_side(team, players, rounds),
            team=team,
            at=at,
            won=winner == team,
            lost=winner == 1 - team,
            points=score[team],
            points_against=score[1 - team],
        )

    return [line(0), line(1)] if rounds else []


def _side(team: int, players: Sequence[int | None], rounds: Played) -> dict[str, int | None]:
    """The columns that a line and a part share."""

    def courts(team: int) -> list[int]:
        return [number for number, won, outcome in rounds if won == team and outcome in COURTS]

    other, rounds_won = 1 - team, sum(won == team for _number, won, _outcome in rounds)
    return {
        "first_id": players[team],
        "second_id": players[team + 2],
        "first_opponent_id": players[other],
        "second_opponent_id": players[other + 2],
        "rounds_won": rounds_won,
        "rounds_lost": len(rounds) - rounds_won,
        "courts_given": len(courts(team)),
        "courts_taken": len(courts(other)),
        "last_court": max(courts(team), default=None),
        "last_sweep": max((number for number, won, how in rounds if (won, how) == (team, Outcome.SWEEP)), default=None),
    }
