"""Results in words: a round's, a match's, and the list of rounds."""

from collections.abc import Iterable
from typing import Any

from django.http import HttpRequest
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from courtpiece_site.core.sharing import Share
from games.models import Ending, Match, Round
from games.rules import Board, Outcome, Result, Rules, partner_of, team_of
from games.rules.actions import NO_TRUMP_CALLS
from games.rules.board import COURTS
from games.rules.match import CallReason

from .cards import suit_html
from .drawing import draw, isolated, joined, sentence
from .game_words import ORDER_NAMES, words_of
from .lineup import Lineup
from .rules_text import goal_of
from .scene import Names, Scene

OUTCOME_NAMES = {
    Outcome.WIN: gettext_lazy("Win"),
    Outcome.DEFENCE: gettext_lazy("Defence"),
    Outcome.BAYASI: gettext_lazy("Bayasi"),
    Outcome.FAILED_BAYASI: gettext_lazy("Failed bayasi"),
}
"""The other outcomes go by their game's own words."""


def outcome_name(outcome: str, seven_in_a_row: bool, rules: Rules | None = None) -> str:
    if seven_in_a_row:
        return _("Court: seven in a row")
    return str(OUTCOME_NAMES.get(Outcome(outcome)) or words_of(rules or Rules())[outcome.capitalize()])


def round_result(scene: Scene, result: Result) -> SafeString:
    rules = scene.view.board.rules
    last_step = len(scene.view.board.actions) - 1
    then = {seat: player for step, seat, player in scene.earlier if step == last_step}
    players = tuple(then.get(seat, player) for seat, player in enumerate(scene.players))
    names = Names(players, None if scene.you in then else scene.you)
    return draw(
        "table/result.html",
        cache=False,
        **_event(result, rules),
        title=sentence(_("%(team)s won the round"), team=names.team(result.winner)),
        how=_how(result),
        why=_why(names, scene.view.board, result),
        score=_score(scene),
        **goal_of(rules, scene.view.deal),
        next_call=next_call(rules, result.call_reason, scene.name(result.standing.caller)),
    )


def match_result(scene: Scene, winner: int | None, last: Result | None, note: str, *, played: bool) -> SafeString:
    """`note` says how the match ended if it was not played out; `played`, whether the viewer took part."""
    rules = scene.view.board.rules
    if winner is None:
        title = sentence(_("The match ended with no winner") if note else _("The match is drawn"))
    else:
        title = sentence(_("%(team)s won the match"), team=scene.team(winner) if played else scene.pair(winner))
    return draw(
        "table/result.html",
        cache=False,
        **(_event(last, rules) if last and not note else {}),
        title=title,
        victory=played and winner == scene.teams[0],
        how=note or (_how_it_ended(scene, last, winner) if last else ""),
        why=_why(scene, scene.view.board, last) if last and not note else "",
        score=_score(scene),
        **goal_of(rules),
    )


def single_result(scene: Scene, result: Result | None, note: str) -> SafeString:
    """Of a match that is one round. `note` says how it ended if it was not played out."""
    if result is None:
        return draw("table/result.html", title=note)
    title = sentence(_("%(team)s won the round"), team=scene.team(result.winner))
    why = _why(scene, scene.view.board, result)
    event = _event(result, scene.view.board.rules)
    return draw("table/result.html", cache=False, **event, title=title, how=_how(result), why=why)


def ending_of(match: Match, names: Names) -> str:
    """How a match ended, with the team that gave it up if one did."""
    if match.ending == Ending.RESIGNED and match.winner is not None:
        return sentence(_("%(team)s resigned"), team=names.team(1 - match.winner))
    return match.get_ending_display()


def round_rows(names: Names, lineup: Lineup, rounds: Iterable[Round], reader: int | None) -> list[dict[str, object]]:
    """For `table/rounds.html`: a row for each round that is over. `reader` is a user's id."""

    def caller(row: Round) -> SafeString:
        then = lineup.at(row.opening_seq)[row.caller]
        return sentence(_("You")) if reader and then.user_id == reader else isolated(lineup.player(then).name)

    rules = lineup.match.rules
    return [
        {
            "number": row.number,
            "caller": caller(row),
            "only_led": rules.trump == "first_cut",
            "caller_word": words_of(rules)["Caller"],
            "trump": suit_html(row.trump) if row.trump else "",
            "order": next(
                (ORDER_NAMES[NO_TRUMP_CALLS[each]] for each in row.actions.split()[:2] if each in NO_TRUMP_CALLS), ""
            ),
            "taken": [row.taken[team] for team in names.teams],
            "outcome": outcome_for(names, row, rules),
            "points": [row.points if team == row.winner else None for team in names.teams],
            "scored": row.points,
            "ours": row.winner == names.teams[0],
            "court": row.outcome in COURTS,
        }
        for row in rounds
        if row.winner is not None
    ]


def headline(lineup: Lineup) -> str:
    """The players and the score as plain text, for a message or a link's preview."""
    match, players = lineup.match, lineup.players(lineup.credited)
    first = match.winner or 0

    def pair(team: int) -> str:
        one, other = (f"\u2068{players[seat].name}\u2069" for seat in (team, partner_of(team)))
        return _("%(first)s and %(second)s") % {"first": one, "second": other}

    if match.is_drawn:
        text = _("%(ours)s drew with %(theirs)s, %(won)s all")
    elif match.winner is None:
        text = _("%(ours)s %(won)s, %(theirs)s %(lost)s")
    elif match.ending == Ending.FINISHED:
        text = _("%(ours)s beat %(theirs)s, %(won)s to %(lost)s")
    else:
        text = _("%(ours)s beat %(theirs)s")
    return text % {
        "ours": pair(first),
        "theirs": pair(1 - first),
        "won": match.score[first],
        "lost": match.score[1 - first],
    }


def shared_result(request: HttpRequest, lineup: Lineup) -> Share | None:
    """A match that has a result, to pass on."""
    if (lineup.match.winner is None and not lineup.match.is_drawn) or lineup.match.voided_at:
        return None
    return Share.of(request, lineup.match.get_absolute_url(), _("Rung: %(result)s.") % {"result": headline(lineup)})


def outcome_for(names: Names, row: Round, rules: Rules) -> str:
    """A player reads whether their own team won, and anybody else how the round was won."""
    name = outcome_name(row.outcome, row.seven_in_a_row, rules)
    if names.you is None:
        return name
    own = _("Won") if row.winner == team_of(names.you) else _("Lost")
    return own if row.outcome in (Outcome.WIN, Outcome.DEFENCE) else f"{own} · {name}"


def _event(result: Result, rules: Rules) -> dict[str, Any]:
    plain = result.outcome in (Outcome.WIN, Outcome.DEFENCE)
    name = "" if plain else outcome_name(result.outcome, result.seven_in_a_row, rules)
    return {"event": name, "grand": result.outcome is Outcome.SWEEP}


def _how_it_ended(names: Names, last: Result, winner: int | None) -> str:
    """In a set number of deals, the last may have gone to a team that has not won the match."""
    if last.winner == winner:
        return _how(last)
    return joined([sentence(_("%(team)s took the last round."), team=names.pair(last.winner)), _how(last)], " ")


def _how(result: Result) -> str:
    counts = {
        "won": result.taken[result.winner],
        "lost": result.taken[1 - result.winner],
        "count": result.points,
    }
    if result.outcome is Outcome.FAILED_BAYASI:
        text = ngettext(
            "The open hand was beaten: %(count)s point.",
            "The open hand was beaten: %(count)s points.",
            result.points,
        )
    elif result.outcome is Outcome.FAILED_SWEEP:
        text = ngettext(
            "The team that played on lost a trick, so the other team scores %(count)s point.",
            "The team that played on lost a trick, so the other team scores %(count)s points.",
            result.points,
        )
    else:
        text = ngettext(
            "Tricks %(won)s to %(lost)s: %(count)s point.",
            "Tricks %(won)s to %(lost)s: %(count)s points.",
            result.points,
        )
    return text % counts


def _why(names: Names, board: Board, result: Result) -> SafeString:
    """What the count of tricks does not explain: why play stopped there, and why the round was worth more."""
    points, said = board.rules.points, []
    words = words_of(board.rules)
    if board.declarer is None and team_of(result.tricks[-1]) != result.winner:
        if board.played_on:
            text = _("%(team)s took a trick, but the %(court)s stands.")
        elif board.rules.collect == "single":
            text = _("%(team)s took a trick, which stopped the Court.")
        else:
            text = _("%(team)s took the pile, which stopped the Court.")
        said.append(sentence(text, team=names.team(1 - result.winner), **words))
    usual = {Outcome.DEFENCE: points.win, Outcome.GOON_COURT: points.court}.get(result.outcome, result.points)
    if usual != result.points:
        text = _("Beating %(callers)s scores %(points)s, where %(callers)s would get %(usual)s.")
        said.append(sentence(text, points=result.points, usual=usual, **words))
    return joined(said, " ")


def _score(scene: Scene) -> list[tuple[SafeString, int]]:
    return [(scene.side(team), scene.view.score[team]) for team in scene.teams]


def next_call(rules: Rules, reason: CallReason, name: SafeString) -> SafeString:
    if rules.trump == "first_cut":
        reasons = {
            CallReason.KEPT: _("%(name)s will lead again, as the leader's team won."),
            CallReason.LOST: _("%(name)s will lead next, as the leader's team lost."),
            CallReason.PASSED_TO_PARTNER: _("%(name)s will lead next: a Court passes the lead to the partner."),
            CallReason.IN_TURN: _("%(name)s will lead next, in turn."),
        }
    else:
        reasons = {
            CallReason.KEPT: _("%(name)s will call again, as %(callers)s won."),
            CallReason.LOST: _("%(name)s will call next, as %(callers)s lost."),
            CallReason.PASSED_TO_PARTNER: _("%(name)s will call next: a Court passes the call to the partner."),
            CallReason.IN_TURN: _("%(name)s will call next, in turn."),
        }
    return sentence(reasons[reason], name=name, **words_of(rules))
