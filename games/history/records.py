"""A stored match as the people who played it, and as a record."""

from collections.abc import Iterable
from typing import Any

from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from games.display.scene import Company, Player
from games.models import Match, Participant
from games.rules import SEATS, write_record


def match_or_404(match_id: str) -> Match:
    """Having the link is what opens a match: its id cannot be guessed."""
    return get_object_or_404(Match, pk=match_id.lower())


def player_of(participant: Participant, match: Match) -> Player:
    if participant.is_computer:
        return Player.computer(participant.seat, match.level)
    return Player(participant.user.name if participant.user else _("Deleted player"))


def main_participants(participants: Iterable[Participant]) -> list[Participant]:
    """For each seat, the last person who held it, or else the computer."""
    ranked = sorted(participants, key=lambda participant: (not participant.is_computer, participant.pk))
    by_seat = {participant.seat: participant for participant in ranked}
    return [by_seat[seat] for seat in SEATS]


def company_of(match: Match, participants: Iterable[Participant]) -> Company:
    return Company(tuple(player_of(each, match) for each in main_participants(participants)))


def record_of(match: Match) -> dict[str, Any]:
    """Only for a match that has ended, since a record holds the secret."""
    assert match.ended_at
    players = company_of(match, match.participants.select_related("user")).players
    record = write_record(
        match.rules,
        [
            f"{player.name} ({_('Computer')}, {player.level_name})" if player.level else player.name
            for player in players
        ],
        match.first_caller or 0,
        [(row.dealt, row.actions.split()) for row in match.rounds.all()],
        match.shuffler(),
        match.toss,
    )
    # `winner` follows from the play alone; these say how a match that stopped early was decided.
    return record | {"ending": match.ending, "awarded_to": match.winner, "began": match.began_at.isoformat()}
