"""What the end of a ranked match does to ratings, in the transaction that ends it."""

from collections.abc import Iterable

from accounts.models import Sanction
from games.live.table import Table
from games.models import Match, Participant, Rating, RatingChange
from games.models.rating import STARTING_MU, STARTING_SIGMA

from . import policy
from .absence import is_leaver


def settle_ranked_match(table: Table, match: Match) -> None:
    if match.winner is None:
        return
    players = who_sat_down(match.participants.all())
    for player in players:
        seat = table.seats[player.seat]
        if player.user_id and (player.left or is_leaver(table, seat)):
            player.left_behind = player.left_behind if player.left else seat.behind_when_absent
            player.left, player.won = True, False
            player.save(update_fields=["left", "left_behind", "won"])
            _bar_if_it_is_a_habit(player.user_id, table)
    if match.rated:
        _rate(match, match.winner, players)


def who_sat_down(participants: Iterable[Participant]) -> list[Participant]:
    """The first four, by seat. A seat changes hands only if its player deletes their account or is removed."""
    return sorted(sorted(participants, key=lambda player: player.pk)[:4], key=lambda player: player.seat)


def _bar_if_it_is_a_habit(user_id: int, table: Table) -> None:
    since = table.now - policy.LEAVES_REMEMBERED
    leaves = Participant.objects.filter(user=user_id, ranked=True, left=True, began_at__gt=since)
    if length := policy.queue_ban(leaves.count()):
        Sanction.objects.create(user_id=user_id, kind=Sanction.Kind.QUEUE_BAN, until=table.now + length)


def _rate(match: Match, winner: int, players: list[Participant]) -> None:
    locked = Rating.objects.select_for_update()
    user_ids = sorted(player.user_id for player in players if player.user_id)
    ratings = {user_id: locked.get_or_create(user_id=user_id, queue=match.queue)[0] for user_id in user_ids}

    contestants = [contestant(match, player, ratings.get(player.user_id or 0)) for player in players]
    for player, judgement in zip(players, policy.judge(contestants, winner), strict=True):
        if rating := ratings.get(player.user_id or 0):
            _apply(rating, match, judgement)


def contestant(match: Match, player: Participant, rating: Rating | None) -> policy.Contestant:
    if player.is_computer:
        return policy.Contestant(policy.COMPUTER_RATINGS[match.level], policy.COMPUTER_SIGMA, computer=True)
    mu, sigma = (rating.mu, rating.sigma) if rating else (STARTING_MU, STARTING_SIGMA)
    return policy.Contestant(
        mu, sigma, left=player.left, left_behind=player.left_behind, queued_together=player.queued_together
    )


def _apply(rating: Rating, match: Match, judgement: policy.Judgement) -> None:
    RatingChange.objects.create(
        rating=rating,
        match=match,
        mu_before=rating.mu,
        mu_after=judgement.mu,
        sigma_before=rating.sigma,
        sigma_after=judgement.sigma,
        won=judgement.won,
        note=judgement.note,
    )
    rating.mu, rating.sigma = judgement.mu, judgement.sigma
    rating.matches += 1
    rating.wins += judgement.won
    rating.save()
