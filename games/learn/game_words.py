"""Hokm and Troefcall have their own words, and their pictures use them."""

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from games.display.scoreboard import outcome_name
from games.rules import Outcome, Result, Rules
from games.rules.cards import NARAS, SARAS, TAK_NARAS
from games.rules.presets import preset_of

ORDER_NAMES = {SARAS: _("Saras"), NARAS: _("Naras"), TAK_NARAS: _("Tak naras")}
_USUAL = {"trump": _("Rung"), "caller": _("Caller"), "stop": _("Stop"), "sweep": _("Play on, and take all thirteen")}
_OWN = {
    "hokm": {"trump": _("Hokm"), "caller": _("Hakem")},
    "troefcall": {"trump": _("Troef"), "stop": _("Stop: a kap"), "sweep": _("Play on, and make a baunie")},
}
_OWN_OUTCOMES = {
    "hokm": {Outcome.COURT: _("Kot"), Outcome.GOON_COURT: _("Kot against the hakem")},
    "troefcall": {
        Outcome.COURT: _("Kap"),
        Outcome.GOON_COURT: _("Kap"),
        Outcome.SWEEP: _("Baunie"),
        Outcome.FAILED_SWEEP: _("Failed baunie"),
    },
}


def words_for(rules: Rules) -> dict[str, StrOrPromise]:
    return {**_USUAL, **_OWN.get(preset_of(rules) or "", {})}


def result_name(rules: Rules, result: Result) -> StrOrPromise:
    own = _OWN_OUTCOMES.get(preset_of(rules) or "", {})
    return own.get(result.outcome) or outcome_name(result.outcome, result.seven_in_a_row)
