"""Who really played each round of a match, where a seat changed hands or the computer stood in."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Any

from games.display.lineup import Lineup
from games.models import Participant, Round, Trick
from games.rules import SEATS

Sitters = tuple[Participant | None, ...]
"""For each seat, the person who played a round in it. None if nobody did."""


def who_played(lineup: Lineup, rounds: Sequence[Round]) -> list[Sitters]:
    plays: dict[int, list[dict[str, Any]]] = defaultdict(list)
    for round_id, trick in Trick.objects.filter(round__in=rounds).values_list("round", "plays"):
        plays[round_id] += trick
    people = {each.pk: each for each in lineup.participants if not each.is_computer}

    def sitters(row: Round) -> Sitters:
        cards = plays[row.pk]
        ids = _main_players(cards) if cards else [each.pk for each in lineup.at(row.opening_seq)]
        return tuple(people.get(pk or 0) for pk in ids)

    return [*map(sitters, rounds)]


def is_among_people(played: Sequence[Sequence[object]]) -> bool:
    """Whether people played at least half of the rounds in every seat."""
    return all(2 * sum(sitters[seat] is not None for sitters in played) >= len(played) for seat in SEATS)


def _main_players(cards: Sequence[dict[str, Any]]) -> list[int | None]:
    """For each seat, the id of the participant who played at least half of its cards themselves.

    Cards after the last that any person played are left out, so that a claimed round stays theirs.
    """
    last = max((place for place, card in enumerate(cards) if card["by"] == "person"), default=-1)

    def main_player(seat: int) -> int | None:
        own = [card for card in cards[: last + 1] if card["seat"] == seat]
        # A round can be claimed before anybody has played a card.
        own = own or [card for card in cards if card["seat"] == seat and card["by"] == "claim"]
        counts = Counter(card["participant"] for card in own if card["by"] != "computer")
        return next((pk for pk, count in counts.items() if 2 * count >= len(own)), None)

    return [*map(main_player, SEATS)]
