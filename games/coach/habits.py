"""The kind of mistake that costs a player most, over their last few matches."""

from collections import Counter
from dataclasses import dataclass

from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from accounts.models import User
from games.rules import Action, SeatView

from .facts import telling_fact

LAST_MATCHES, LEAST_MATCHES = 10, 2
"""Of their last reviewed matches, it must have been marked in this many."""


@dataclass(frozen=True)
class Habit:
    lesson: str
    words: StrOrPromise
    facts: str
    """The kinds of `Fact` that were true of the better play."""

    @property
    def link(self) -> str:
        return reverse("lesson", args=[self.lesson, 1])


HABITS = {
    "calling": Habit("call", _("You call a suit that is not your best."), "longest strongest sets_trump"),
    "cutting": Habit("cut", _("You let tricks go that you could have cut."), "cuts overcuts"),
    "taking": Habit("follow", _("You let tricks go, or win them with too high a card."), "cheapest beats wins_round"),
    "throwing": Habit("follow", _("You give up good cards on tricks that you cannot win."), "cannot_win"),
    "partner": Habit(
        "partner",
        _("You do not lean on your partner: you spend high cards on their tricks, or leave their suit."),
        "partner_has_won partner_is_winning partner_to_come returns_suit",
    ),
    "voids": Habit(
        "voids", _("You miss chances to set up a cut, for you or your partner."), "partner_cuts empties_suit"
    ),
    "counting": Habit(
        "count",
        _("You miss the moment to play a winner, or to draw trumps."),
        "top_trump cannot_be_cut top_card best_left draws_trumps",
    ),
    "pile": Habit("pile", _("You leave piles that you could have taken."), "takes_pile"),
}
"""By the name under which each is stored."""


def habit_behind(view: SeatView, played: Action, better: Action) -> str | None:
    if (fact := telling_fact(view, better, played)) is None:
        return None
    return next((name for name, habit in HABITS.items() if fact.kind in habit.facts.split()), None)


def costliest_habit(user: User) -> Habit | None:
    reviewed = user.participations.filter(habit_costs__isnull=False).order_by("-began_at")
    costs: dict[str, float] = {}
    matches: Counter[str] = Counter()
    for of_match in reviewed.values_list("habit_costs", flat=True)[:LAST_MATCHES]:
        for name, cost in (of_match or {}).items():
            costs[name] = costs.get(name, 0) + cost
            matches[name] += 1
    repeated = [name for name in costs if matches[name] >= LEAST_MATCHES]
    return HABITS[max(repeated, key=lambda name: costs[name])] if repeated else None
