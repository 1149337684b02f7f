"""Writing results into a ledger. Each entry replaces the last for its match or scorepad, so none counts twice."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any

from django.dispatch import receiver

from games.display.lineup import Lineup
from games.models import ClubPlayer, LedgerLine, Match, Scorepad
from games.rules.board import COURTS
from games.scorepad.pads import scorepad_changed
from games.scorepad.scoring import scored, standing_after

Played = Sequence[tuple[int, str]]
"""The team that won each round, and the outcome."""


def enter_match(match: Match) -> None:
    LedgerLine.objects.filter(match=match).delete()
    if match.club_id is None or match.ended_at is None:
        return
    players = [
        None if each.is_computer else _player_for(match.club_id, each.user_id) for each in Lineup.of(match).credited
    ]
    rounds = [(row.winner, row.outcome) for row in match.rounds.defer("decks") if row.winner is not None]
    source = {"club_id": match.club_id, "match": match}
    LedgerLine.objects.bulk_create(lines(source, match.ended_at, players, rounds, match.score, match.winner))


def _player_for(club_id: str, user_id: int | None) -> int:
    """Somebody who played without being a member is named in the ledger as one who has left."""
    known = ClubPlayer.objects.filter(club=club_id, user=user_id).first() if user_id else None
    return (known or ClubPlayer.objects.create(club_id=club_id, user_id=user_id, state=ClubPlayer.State.LEFT)).pk


@receiver(scorepad_changed)
def enter_scorepad(pad: Scorepad, **kwargs: Any) -> None:
    LedgerLine.objects.filter(scorepad=pad).delete()
    if pad.club_id is None:
        return
    results = scored(pad.rules, pad.rounds)
    standing, rounds = standing_after(results), [(each.winner, each.score.outcome.value) for each in results]
    source = {"club_id": pad.club_id, "scorepad": pad}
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

    def courts(team: int) -> list[int]:
        return [number for number, (won, outcome) in enumerate(rounds, 1) if won == team and outcome in COURTS]

    def line(team: int) -> LedgerLine:
        other, rounds_won = 1 - team, sum(won == team for won, _outcome in rounds)
        return LedgerLine(
            **source,
            team=team,
            at=at,
            first_id=players[team],
            second_id=players[team + 2],
            first_opponent_id=players[other],
            second_opponent_id=players[other + 2],
            won=winner == team,
            lost=winner == other,
            points=score[team],
            points_against=score[other],
            rounds_won=rounds_won,
            rounds_lost=len(rounds) - rounds_won,
            courts_given=len(courts(team)),
            courts_taken=len(courts(other)),
            last_court=max(courts(team), default=None),
        )

    return [line(0), line(1)] if rounds else []
