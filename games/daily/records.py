"""The records by which a closed day's deals are checked."""

from collections.abc import Sequence
from typing import Any

from django.urls import reverse
from django.utils.translation import gettext as _

from games.display.scene import LEVEL_NAMES
from games.models import DailyDeal
from games.rules import SEATS, write_record

from .comparison import best_level
from .days import DayOfPlayer
from .scoring import RULES, SEAT


def computers_record(deal: DailyDeal) -> dict[str, Any]:
    """How the best computer played the deal. Only for a day that has closed, since a record holds the secret."""
    assert deal.day.closed
    level, shuffler = best_level(deal), deal.day.shuffler(deal.shuffle)
    names = [f"{_('Computer')}, {LEVEL_NAMES[level if seat == SEAT else deal.day.level]}" for seat in SEATS]
    played = ([shuffler.deck(0)], deal.computers[level]["actions"].split())
    return write_record(RULES, names, deal.caller, [played], shuffler, ())


def to_check(deals: Sequence[DailyDeal], own: DayOfPlayer | None) -> list[dict[str, object]]:
    """For each deal, the record of the reader's own play if there is one, and otherwise that of the computer's."""
    played = dict(own.entry.matches.exclude(ended_at=None).values_list("daily_deal", "pk")) if own else {}

    def address(deal: DailyDeal) -> str:
        if deal.pk in played:
            return reverse("record", args=[played[deal.pk]])
        return reverse("daily_record", args=[deal.day_id, deal.number])

    return [{"number": deal.number, "match": played.get(deal.pk, ""), "address": address(deal)} for deal in deals]
