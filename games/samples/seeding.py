"""Made-up players and matches in bulk, to measure the site at size."""

from collections.abc import Callable
from copy import copy
from datetime import timedelta
from random import Random

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from games import bots, rules
from games.models import Ending, Kind, Match, Participant, Queue, Rating, RatingChange, Round
from games.models.match import new_match_id
from games.rules.presets import RANKED

ORIGINALS = 12
BATCH = 2000
HANDLE = "seeded{}"

Original = tuple[Match, list[Round]]


def seed(players: int, matches: int, rng: Random, progress: Callable[[int], None]) -> None:
    """The play is copied from a few real computer matches, and has no Trick rows; ratings are a random walk."""
    users = User.objects.bulk_create(User(username=HANDLE.format(n), password="!") for n in range(players))
    Rating.objects.bulk_create(Rating(user=user, queue=queue) for user in users for queue in Queue.values)
    ratings = {(rating.user_id, rating.queue): rating for rating in Rating.objects.filter(user__password="!")}
    originals = [_play(rng.choice(Queue.values), rng) for _number in range(min(ORIGINALS, matches))]
    start = timezone.now() - timedelta(minutes=5 * matches + 60)

    for first in range(0, matches, BATCH):
        rows: dict[type, list[Match | Round | Participant | RatingChange]] = {
            model: [] for model in (Match, Round, Participant, RatingChange)
        }
        for number in range(first, min(first + BATCH, matches)):
            original, rounds = rng.choice(originals)
            match = copy(original)
            match.pk, match.began_at = new_match_id(), start + timedelta(minutes=5 * number)
            match.ended_at = match.began_at + timedelta(minutes=12)
            if rng.random() < 0.4:
                match.kind, match.queue, match.rated = Kind.FRIENDS, "", False
            rows[Match].append(match)
            for row in map(copy, rounds):
                row.match_id = match.pk
                rows[Round].append(row)
            for seat, user in enumerate(_four_of(users, rng)):
                won = seat % 2 == match.winner
                rows[Participant].append(
                    Participant(
                        match=match,
                        seat=seat,
                        user=user,
                        is_computer=False,
                        began_at=match.began_at,
                        won=won,
                        ranked=match.rated,
                        by_username=match.rated,
                    )
                )
                if match.rated:
                    rows[RatingChange].append(_step(ratings[user.pk, match.queue], match, won))
        with transaction.atomic():
            for model, made in rows.items():
                model.objects.bulk_create(made, batch_size=500)  # type: ignore[attr-defined]
        progress(min(first + BATCH, matches))
    Rating.objects.bulk_create(
        ratings.values(),
        batch_size=500,
        update_conflicts=True,
        update_fields=["mu", "matches", "wins"],
        unique_fields=["id"],
    )


def _four_of(users: list[User], rng: Random) -> list[User]:
    """A few regulars play far more than the rest; the first of them most of all."""
    chosen: dict[int, User] = {}
    while len(chosen) < 4:
        place = int(len(users) * rng.random() ** 2)
        chosen[place] = users[place]
    return list(chosen.values())


def _step(rating: Rating, match: Match, won: bool) -> RatingChange:
    before = rating.mu
    rating.mu += 8 if won else -8
    rating.matches, rating.wins = rating.matches + 1, rating.wins + won
    sigmas = {"sigma_before": rating.sigma, "sigma_after": rating.sigma}
    return RatingChange(
        rating=rating, match=match, mu_before=before, mu_after=rating.mu, won=won, at=match.began_at, **sigmas
    )


def _play(queue: str, rng: Random) -> Original:
    match = Match(
        kind=Kind.RANKED, options=RANKED[queue].to_dict(), preset=queue, queue=queue, rated=True, level="smart"
    )
    match.secret, match.salts, match.first_caller = rng.randbytes(32).hex(), [""] * 4, 0
    standing, rows = rules.Standing(0), list[Round]()
    while standing.winner(match.rules) is None:
        decks = [match.next_deck()]
        round = rules.Round.start(match.rules, standing.caller, decks[0])
        while (seat := round.board.turn) is not None:
            action = bots.choose("smart", round.view(seat), rng)
            decks += [match.next_deck()] if action == "redeal" else []
            round = round.after(action, decks[-1])
        row = Round.opening_at(standing, number=len(rows) + 1, opening_seq=match.seq + 1)
        row.decks, row.actions = [" ".join(deck) for deck in decks], " ".join(round.actions)
        result = rules.settle(standing, round.board)
        row.set_result(result)
        rows.append(row)
        standing, match.seq = result.standing, row.opening_seq + len(round.board.actions)
    (match.score_0, match.score_1), match.winner = standing.score, standing.winner(match.rules)
    match.ending = Ending.FINISHED
    return match, rows
