"""The numbers and sums of ranked play, apart from the code that stores them."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta

from openskill.models import PlackettLuce

from games import bots
from games.models import RatingChange

CLOCK = 20
COMPUTERS_AFTER = timedelta(seconds=15)
CONFIRM_WITHIN = timedelta(seconds=15)
MEETINGS_A_DAY = 3
LEAVER_AFTER = timedelta(minutes=2)
LEAVES_REMEMBERED = timedelta(days=30)

COMPUTER_LEVEL = bots.LEVELS[-1]
# Smart is set at a newcomer's rating. In the arena Master wins 78% of matches against it, which is about 230 points.
COMPUTER_RATINGS = {"smart": 1500.0, "master": 1730.0}
COMPUTER_SIGMA = 50.0
COMPUTER_CEILING = 1800.0

# With this beta a settled team that averages 400 more wins about ten matches to one, as on the Elo scale.
_MODEL = PlackettLuce(beta=230.0, tau=4.0)


@dataclass(frozen=True)
class Contestant:
    mu: float
    sigma: float
    computer: bool = False
    left: bool = False
    queued_together: bool = False
    left_behind: bool = False
    """Left while the team was behind, which must not erase the partner's loss."""


@dataclass(frozen=True)
class Judgement:
    mu: float
    sigma: float
    won: bool
    note: str = ""


def judge(seats: Sequence[Contestant], winner: int) -> list[Judgement]:
    """The new rating of each of four seats, from the match's result alone."""
    as_played, as_losers = _rate(seats, winner), _rate(seats, 1 - winner)
    judgements = []
    for seat, player in enumerate(seats):
        won, partner = seat % 2 == winner, seats[(seat + 2) % 4]
        mu, sigma = (as_losers if player.left and won else as_played)[seat]
        if player.left:
            judgement = Judgement(mu, sigma, False, RatingChange.Note.LEFT)
        elif not won and partner.left and not (partner.left_behind or player.queued_together):
            judgement = Judgement(player.mu, player.sigma, False, RatingChange.Note.PARTNER_LEFT)
        elif won and mu > COMPUTER_CEILING and any(other.computer for other in seats):
            judgement = Judgement(max(player.mu, COMPUTER_CEILING), sigma, True, RatingChange.Note.CEILING)
        else:
            judgement = Judgement(mu, sigma, won)
        judgements.append(judgement)
    return judgements


def queue_ban(leaves: int) -> timedelta | None:
    """For somebody who has left this many matches lately. The first may have been a flat battery."""
    return min(timedelta(minutes=10) * 3 ** min(leaves - 2, 6), timedelta(days=2)) if leaves >= 2 else None


def _rate(seats: Sequence[Contestant], winner: int) -> list[tuple[float, float]]:
    teams = [[_MODEL.rating(player.mu, player.sigma) for player in seats[team::2]] for team in (0, 1)]
    # The lower rank wins.
    rated = _MODEL.rate(teams, ranks=[winner, 1 - winner])
    return [(rated[seat % 2][seat // 2].mu, rated[seat % 2][seat // 2].sigma) for seat in range(4)]
