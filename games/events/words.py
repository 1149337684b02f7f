"""A tournament's systems and settings, in words."""

from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from games.display.rules_text import preset_name, rules_title
from games.models import Event
from games.pairing.event import System
from games.rules.presets import preset_of

from .planning import Plan

SYSTEM_NAMES = {
    System.LEAGUE: _("League"),
    System.SWISS: _("Swiss"),
    System.KNOCKOUT: _("Knockout"),
    System.DRIVE: _("Drive"),
}
SYSTEM_LINES = {
    System.LEAGUE: _("Every pair meets every other pair once."),
    System.SWISS: _("Pairs meet others with the same points, and nobody is knocked out."),
    System.KNOCKOUT: _("The losers of each match go out, until one pair is left."),
    System.DRIVE: _("Partners change every round, and one person wins."),
}


def rounds_in_words(count: int) -> str:
    return ngettext("%(count)s round", "%(count)s rounds", count) % {"count": count}


def about_minutes(minutes: int) -> str:
    return gettext("about %(minutes)s minutes") % {"minutes": max(5, 5 * round(minutes / 5))}


def deals_in_words(count: int) -> str:
    return ngettext("%(count)s deal a match", "%(count)s deals a match", count) % {"count": count}


def plan_in_words(plan: Plan) -> str:
    deals = [deals_in_words(plan.deals)] if plan.deals else []
    return " · ".join((rounds_in_words(plan.rounds), *deals, about_minutes(plan.minutes)))


def summary(event: Event) -> str:
    rules = event.rules
    return " · ".join(
        (
            str(SYSTEM_NAMES[System(event.system)]),
            *((preset_name(preset_of(rules)), deals_in_words(rules.deals)) if rules.deals else [rules_title(rules)]),
            gettext("Online") if event.is_online else gettext("Real cards"),
            *([gettext("Shared deals")] if event.shared_deals else []),
        )
    )
