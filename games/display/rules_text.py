"""A table's rules in plain words."""

from collections.abc import Iterator
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from games.rules import Rules, RulesError
from games.rules.presets import preset_of

from .game_words import words_of
from .wording import cached_by_wording

PRESET_NAMES = {
    "classic": gettext_lazy("Classic Rung"),
    "single_sir": gettext_lazy("Single Sir"),
    "double_sir": gettext_lazy("Double Sir"),
    "double_sir_ace": gettext_lazy("Double Sir with Aces"),
    "hidden_rung": gettext_lazy("Hidden Rung"),
    "band_rung": gettext_lazy("Band Rung"),
    "karachi": gettext_lazy("Karachi table"),
    "hokm": gettext_lazy("Hokm"),
    "troefcall": gettext_lazy("Troefcall"),
}
HOUSE_RULES = gettext_lazy("House rules")
PRESET_LINES = {
    "classic": gettext_lazy("Call from five cards, then race to seven tricks."),
    "single_sir": gettext_lazy("Beating the callers pays three, and a poor hand may be redealt."),
    "double_sir": gettext_lazy("Tricks pile up until one player wins two running."),
    "double_sir_ace": gettext_lazy("Double Sir in which two Aces running take nothing."),
    "hidden_rung": gettext_lazy("Nobody calls: the first card played off suit sets the rung."),
    "band_rung": gettext_lazy("The caller lays the rung face down, until somebody opens it."),
    "karachi": gettext_lazy("Only all thirteen is a Court, with teharvi and bayasi."),
    "hokm": gettext_lazy("The Persian cousin: the hakem calls hokm, and seven points win."),
    "troefcall": gettext_lazy("Suriname's cousin: with the first seven, stop for a kap or play on for a baunie."),
}


def preset_name(preset: str | None) -> str:
    return str(PRESET_NAMES.get(preset or "", HOUSE_RULES))


@cached_by_wording(256)
def rules_title(rules: Rules, own_name: str = "") -> str:
    """`own_name` is a club's for its rules."""
    name = f"\u2068{own_name}\u2069" if own_name else preset_name(preset_of(rules))
    if rules.deals:
        return ngettext("%(name)s, one round", "%(name)s, %(count)s deals", rules.deals) % {
            "name": name,
            "count": rules.deals,
        }
    return _("%(name)s, to %(target)s") % {"name": name, "target": rules.target}


def goal_of(rules: Rules, deal: int = 0) -> dict[str, Any]:
    """For `table/score.html`. A match of set deals has a `goal` in words, which says which `deal` this is."""
    if rules.deals < 2:
        return {"target": rules.target, "goal": _("One round") if rules.deals else ""}
    words = _("Deal %(deal)s of %(count)s") if deal else _("%(count)s deals")
    return {"target": rules.target, "goal": words % {"deal": deal, "count": rules.deals}}


@cached_by_wording(256)
def describe(rules: Rules) -> tuple[str, ...]:
    return (*describe_a_round(rules), *_between_rounds(rules))


@cached_by_wording(256)
def describe_a_round(rules: Rules) -> tuple[str, ...]:
    return (*_calling(rules), *_collecting(rules), *_scoring(rules))


def _calling(rules: Rules) -> Iterator[str]:
    yield {
        "called": _("The %(caller)s names the %(trump)s (trump) after seeing five cards.") % words_of(rules),
        "blind": _("The caller names the rung (trump) blind, before anyone has seen a card."),
        "first_cut": _("Nobody calls. The first card played off suit sets the rung (trump)."),
        "sealed": _("The caller seals one of five cards, face down. Its suit is the rung (trump)."),
    }[rules.trump]
    if rules.trump == "sealed":
        yield _("Anyone unable to follow, or the caller on lead, may open it, and must then play a trump if able.")
        yield _("Until then nothing cuts, and a caller who cannot follow throws a card face down.")
    if rules.redeal:
        yield _("A caller with nothing above a 10 may ask for one redeal.")
    if rules.later_card == "teharvi":
        yield _("Teharvi: the caller may let their 13th card, shown to all, set the rung.")
    elif rules.later_card == "any":
        yield _("The caller may let any card still to come, shown to all, set the rung.")
    if rules.no_trump_calls:
        yield _(
            "The %(caller)s may also call for no trump: saras (the Ace is best), naras (the 2 is best, and the Ace "
            "worst) or tak naras (the Ace is best, then the 2, and the King worst)."
        ) % words_of(rules)
        yield _("Follow suit if you can. The highest trump, or else the best card of the led suit, wins the trick.")
        return
    yield _("Follow suit if you can. The highest trump, or else the highest of the led suit, wins the trick.")


def _collecting(rules: Rules) -> Iterator[str]:
    if rules.collect == "single":
        yield _("Each trick goes straight to its winner's team. Seven win the round.")
        return
    if rules.pair_by == "player":
        yield _("Tricks pile up until one player wins two running and takes the pile. Seven win the round.")
    else:
        yield _("Tricks pile up until one team wins two running and takes the pile. Seven win the round.")
    if rules.ace_rule:
        yield _("Two tricks won with Aces take nothing.")
    if rules.no_pickup_at:
        numbers = _(", ").join(map(str, rules.no_pickup_at))
        text = ngettext("No pickup on trick %(numbers)s.", "No pickup on tricks %(numbers)s.", len(rules.no_pickup_at))
        yield text % {"numbers": numbers}
    if rules.trump == "first_cut":
        yield _("The pile can be taken only on a trick that began with the rung set.")
    if rules.trump == "sealed":
        yield _("Only two tricks that were both won after the opening take the pile.")
    yield _("The last trick takes whatever is left.")


def _scoring(rules: Rules) -> Iterator[str]:
    points, words = rules.points, words_of(rules)
    if rules.court == "first_seven":
        yield _("Taking the first seven tricks is a %(court)s.") % words
    else:
        yield _("Only taking all thirteen tricks is a Court.")
    if rules.trump == "first_cut":
        text = _("Points: %(win)s for a round, %(for_court)s for a Court, whoever led.")
    else:
        text = _(
            "Points for %(callers)s: %(win)s for a round and %(for_court)s for a %(court)s. "
            "For the defenders: %(defence)s for a round and %(goon)s for a %(goon_court)s."
        )
    yield text % (
        words | {"win": points.win, "for_court": points.court, "defence": points.defence, "goon": points.goon_court}
    )
    if rules.play_on != "off":
        text = _("With the first seven, a team may stop, or play on for %(a_sweep)s, which scores %(points)s.")
        yield text % (words | {"points": points.sweep})
    if rules.play_on == "free":
        yield _("If it plays on and loses a trick, its %(court)s still stands.") % words
    if rules.play_on == "risk":
        yield _("If it plays on and loses a trick, the other team wins the round.")
    if rules.bayasi:
        yield _(
            "Bayasi: in the first trick anyone may open their hand to the opponents and go for all thirteen, "
            "to score %(made)s or give away %(failed)s."
        ) % {"made": points.bayasi, "failed": points.goon_court}


def _between_rounds(rules: Rules) -> Iterator[str]:
    if rules.seven_in_a_row:
        yield _("Winning seven rounds running makes a Court.")
    yield _("Play goes clockwise, to the left.") if rules.clockwise else _("Play goes anticlockwise, to the right.")
    if rules.deals:
        if rules.deals > 1:
            yield _("After every round it is the next player's turn to begin.")
        yield ngettext(
            "The match is one round.",
            "The match is %(count)s deals. The team with more points wins, and level points are a draw.",
            rules.deals,
        ) % {"count": rules.deals}
        return
    if rules.trump == "first_cut":
        yield _("The leader keeps the lead until their team loses a round; then it passes to the next player.")
    else:
        yield _(
            "The %(caller)s keeps the call until their team loses a round; then it passes to the next player."
        ) % words_of(rules)
    if rules.court_passes_call:
        yield _("After their own Court it passes to their partner.")
    yield ngettext(
        "The first team to %(count)s point wins the match.",
        "The first team to %(count)s points wins the match.",
        rules.target,
    ) % {"count": rules.target}


def stored_title(options: object, own_name: str = "") -> str:
    """For a list, which one damaged match must not take down."""
    try:
        return rules_title(Rules.from_dict(options), own_name)
    except RulesError:
        return _("Damaged")
