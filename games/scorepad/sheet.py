"""What `scorepad/sheet.html` shows: a pad's score and its buttons."""

import secrets
from typing import Any

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.display.drawing import joined, sentence
from games.display.game_words import words_of
from games.display.rules_text import goal_of, rules_title
from games.display.scene import Names, Player
from games.display.scoreboard import next_call, outcome_name
from games.models import Scorepad
from games.rules import SEATS, Outcome, Rules
from games.rules.board import COURTS
from games.rules.seats import left_of

from . import scoring

WAYS = {
    scoring.ROUND: gettext_lazy("Won the round"),
    scoring.COURT: gettext_lazy("Gave a %(court)s"),
    scoring.SWEEP: gettext_lazy("Made %(a_sweep)s"),
    scoring.STOPPED_SWEEP: gettext_lazy("Beat a team that played on"),
    scoring.BAYASI: gettext_lazy("Made a bayasi"),
    scoring.BROKE_BAYASI: gettext_lazy("Broke a bayasi"),
}


def sheet_of(pad: Scorepad, *, may_edit: bool) -> dict[str, Any]:
    rules, names = pad.rules, Names(tuple(map(Player, pad.shown_names)))
    rounds = scoring.scored(rules, pad.rounds)
    standing = scoring.standing_after(rounds)
    is_over = standing.is_over(rules)
    return {
        "pad": pad,
        "title": rules_title(rules),
        **goal_of(rules, 0 if is_over else len(rounds) + 1),
        "caller_word": words_of(rules)["Caller"],
        "score": [(names.pair(team), standing.score[team]) for team in (0, 1)],
        "verdict": _verdict(names, standing.winner(rules)) if is_over else "",
        "next_deal": _next_deal(rules, names, standing.caller),
        "why": next_call(rules, rounds[-1].score.call_reason, names.name(standing.caller)) if rounds else "",
        "rounds": [_row(rules, names, round) for round in rounds],
        "may_edit": may_edit,
        "to_look_up": _to_look_up(pad, names) if may_edit else None,
        "last": scoring.as_tapped(pad.rounds[-1]) if rounds else "",
        "ways": [(way, str(WAYS[way]) % words_of(rules)) for way in scoring.ways_to_win(rules)],
        "tap_id": secrets.token_hex(6),
    }


def _next_deal(rules: Rules, names: Names, caller: int) -> SafeString:
    leads = rules.trump == "first_cut"
    words = _("%(dealer)s deals, and %(caller)s leads.") if leads else _("%(dealer)s deals, and %(caller)s calls.")
    next_deal = sentence(words, dealer=names.name(left_of(caller)), caller=names.name(caller))
    return joined([next_deal, _("Play goes clockwise, to the left.") if rules.clockwise else ""], " ")


def _to_look_up(pad: Scorepad, names: Names) -> dict[str, object]:
    """With this the page can show the score while taps wait to be sent, though its script knows no rules."""
    steps = scoring.steps(pad.rules)
    return {
        "rounds": [*map(scoring.as_tapped, pad.rounds)],
        "first": next(iter(steps)),
        "steps": {
            state: {tap: (after, score.points, score.standing.caller) for tap, (after, score) in taps.items()}
            for state, taps in steps.items()
        },
        "target": pad.rules.target,
        "deals": [_next_deal(pad.rules, names, caller) for caller in SEATS],
        "verdicts": [_verdict(names, team) for team in (0, 1, None)],
        "goals": [goal_of(pad.rules, deal)["goal"] for deal in (*range(1, pad.rules.deals + 1), 0)],
    }


def _verdict(names: Names, team: int | None) -> SafeString:
    if team is None:
        return sentence(_("The match is drawn"))
    return sentence(_("%(team)s won the match"), team=names.pair(team))


def _row(rules: Rules, names: Names, round: scoring.ScoredRound) -> dict[str, object]:
    score = round.score
    # It stands beside the winners' names, so it must not say that they failed.
    stopped_them = score.outcome is Outcome.FAILED_SWEEP
    return {
        "number": round.number,
        "caller": names.name(round.caller),
        "winners": names.pair(round.winner),
        "outcome": WAYS[scoring.STOPPED_SWEEP]
        if stopped_them
        else outcome_name(score.outcome, score.seven_in_a_row, rules),
        "scored": score.points,
        "ours": round.winner == 0,
        "court": score.outcome in COURTS,
    }
