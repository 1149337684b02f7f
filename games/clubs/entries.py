"""Writing results into a ledger. Each entry replaces the last for its match or scorepad, so none counts twice."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime
from typing import Any

from django.dispatch import receiver
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.names import look_alike
from courtpiece_site.core.refusals import Refused
from games.display.lineup import Lineup
from games.models import Club, ClubPlayer, LedgerLine, Match, Scorepad
from games.rules.board import COURTS
from games.scorepad import pads
from games.scorepad.pads import scorepad_begun_at_club, scorepad_changed
from games.scorepad.scoring import scored, standing_after

from . import membership
from .access import Right, require
from .ledger import Ledger

NEW = "new"
"""In place of a player's id: a relative who is to be added."""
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
