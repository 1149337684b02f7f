"""The levels at which the computers played a match, in words."""

from collections.abc import Iterable

from django.utils.translation import gettext as _

from games.models import Match, Participant
from games.rules import team_of

from .lineup import Lineup
from .scene import LEVEL_NAMES


def levels_of(match: Match, computers: Iterable[Participant]) -> str:
    """Those of these computers, in the order in which they first played."""
    played = {level: None for each in computers for level in match.levels_played(each.seat, each.from_seq, each.to_seq)}
    return _(", ").join(str(LEVEL_NAMES[level]) for level in played)


def levels_line(lineup: Lineup, team: int) -> str:
    """As a player of `team` would say it. Empty if only people played."""
    computers = [each for each in lineup.participants if each.is_computer]
    ours = levels_of(lineup.match, (each for each in computers if team_of(each.seat) == team))
    theirs = levels_of(lineup.match, (each for each in computers if team_of(each.seat) != team))
    if ours and theirs and ours != theirs:
        return _("Partner: %(ours)s · Opponents: %(theirs)s") % {"ours": ours, "theirs": theirs}
    return _("Computer: %(level)s") % {"level": ours or theirs} if ours or theirs else ""
