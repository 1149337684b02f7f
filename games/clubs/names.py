"""Telling apart the people of a club who have the same name."""

from collections.abc import Iterable

from accounts.names import namesake_numbers
from games.models import ClubPlayer


def numbers_of(players: Iterable[ClubPlayer]) -> dict[int, int]:
    """By player id, in the order in which they came into the club. Somebody who has only asked comes after them all."""
    in_order = sorted(players, key=lambda each: (each.named_at is None, each.named_at or each.since, each.pk))
    return dict(zip((each.pk for each in in_order), namesake_numbers(each.name for each in in_order), strict=True))
