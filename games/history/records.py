"""A stored match as the people who played it, and as a record."""

from typing import Any

from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from courtpiece_site.refusals import Refused
from games.display.lineup import Lineup
from games.models import Match
from games.rules import Rules, RulesError, write_record


def match_or_404(match_id: str) -> Match:
    """Having the link is what opens a match: its id cannot be guessed."""
    match = get_object_or_404(Match, pk=match_id.lower())
    try:
        Rules.from_dict(match.options)
    except RulesError:
        raise Refused(_("What is stored of this match is damaged, so it cannot be shown.")) from None
    return match


def record_of(match: Match) -> dict[str, Any]:
    """Only for a match that has ended, since a record holds the secret."""
    assert match.ended_at
    lineup = Lineup.of(match)
    players = lineup.players(lineup.main)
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
