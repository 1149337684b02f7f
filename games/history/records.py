"""A stored match as a record."""

from typing import Any

from django.utils.translation import gettext as _

from games.display.lineup import Lineup
from games.live.modes import mode_of
from games.models import Match
from games.rules import write_record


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
        mode_of(match.kind).deals.published_shuffle(match),
        match.toss,
    )
    # `winner` follows from the play alone; these say how a match that stopped early was decided.
    return record | {"ending": match.ending, "awarded_to": match.winner, "began": match.began_at.isoformat()}
