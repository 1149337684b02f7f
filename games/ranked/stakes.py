"""What resigning would cost a player whose partner has gone, now and after waiting."""

from dataclasses import dataclass, replace

from games.live.publishing import once_per_table
from games.live.scenes import lineup_of
from games.live.table import Table
from games.models import Rating, Seat
from games.rules import partner_of, team_of

from . import policy
from .absence import is_leaver
from .results import contestant, who_sat_down


@dataclass(frozen=True)
class Stakes:
    now: int
    """The rating points that resigning now would cost."""
    later: int
    """The same, once the partner counts as having left."""
    queued_together: bool


def stakes_of(table: Table, seat: Seat) -> Stakes | None:
    """None while the partner is playing. The figures come from the policy that will rate the match."""
    return _stakes(table, seat.number)


@once_per_table
def _stakes(table: Table, number: int) -> Stakes | None:
    match, seat, partner = table.running, table.seats[number], table.seats[partner_of(number)]
    is_gone = partner.computer_plays or is_leaver(table, partner)
    if match is None or not is_gone or not (partner.user_id or match.reseated):
        return None
    players = who_sat_down(lineup_of(table).participants)
    if players[partner.number].is_computer:
        return None
    own = players[seat.number]
    if not match.rated:
        return Stakes(0, 0, own.queued_together)
    stored = Rating.objects.filter(user__in=[player.user_id for player in players if player.user_id], queue=match.queue)
    ratings = {rating.user_id: rating for rating in stored}
    contestants = [contestant(match, player, ratings.get(player.user_id or 0)) for player in players]

    def cost(partner_has_left: bool) -> int:
        seats = list(contestants)
        if partner_has_left and not seats[partner.number].left:
            seats[partner.number] = replace(seats[partner.number], left=True, left_behind=partner.behind_when_absent)
        after = policy.judge(seats, winner=1 - team_of(seat.number))[seat.number]
        return round(seats[seat.number].mu) - round(after.mu)

    return Stakes(cost(is_leaver(table, partner)), cost(True), own.queued_together)
