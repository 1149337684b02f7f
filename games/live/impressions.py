"""What Master has seen of each seat in the finished rounds of a match. It is worked out afresh, and never stored."""

from functools import lru_cache

from games import bots, rules
from games.models import Participant, Round
from games.rules.view import Impressions

from .table import Table

ROUNDS_RECALLED = 8


def impressions_at(table: Table) -> Impressions:
    """Master must be loaded."""
    if table.deal < 2:
        return ()
    holders = tuple(seat.user_id for seat in table.seats)
    return _impressions(table.require_match().pk, table.rules, table.deal, holders)


@lru_cache(1024)
def _impressions(match_id: str, under: rules.Rules, deal: int, _holders: tuple[int | None, ...]) -> Impressions:
    """A seat that changes hands begins again, so who holds the seats is part of the key."""
    held_from = dict(Participant.objects.filter(match=match_id, to_seq=None).values_list("seat", "from_seq"))
    rows = Round.objects.filter(match=match_id, number__range=(deal - ROUNDS_RECALLED, deal - 1)).defer("review")
    seen: Impressions = ()
    for row in rows:
        # Cards that the server played out say nothing of the players.
        chosen = row.actions.split()[: row.played_out["step"] if row.played_out else None]
        round = rules.Round.replay(under, row.caller, [deck.split() for deck in row.decks], chosen)
        seen = tuple(
            line if row.opening_seq >= held_from.get(seat, 0) else (0.0,) * len(line)
            for seat, line in enumerate(bots.impressions_after(round, seen))
        )
    return seen
