"""A tournament's log: writing a line, and putting it into words."""

from collections.abc import Iterable, Mapping
from typing import Any

from django.utils.html import escape
from django.utils.safestring import SafeString
from django.utils.translation import gettext, pgettext
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from games.display.drawing import isolated, joined, sentence
from games.models import Event, EventLine, EventPlayer, Fixture

from .sheet import Sheet

WORDS = {
    "began": _("The draw was made."),
    "league": _("Too few came for a Swiss, so it is a league."),
    "not_shared": _("One table has no other to be compared with, so the deals are not shared, and points decide."),
    "paired": _("Round %(round)s was paired."),
    "undone": _("Round %(round)s was undone."),
    "late": _("%(who)s joined late."),
    "left": _("%(who)s withdrew."),
    "removed": _("%(who)s: withdrawn by the organiser."),
    "rested": _("%(who)s did not play, and will rest until they are back."),
    "back": _("%(who)s came back."),
    "replaced": _("%(other)s took the place of %(who)s."),
    "respelt": _("The name of %(who)s was corrected."),
    "result": _("%(table)s: %(now)s."),
    "corrected": _("%(table)s: %(now)s. It was: %(was)s."),
    "disputed": _("%(table)s: the result is disputed. It was: %(was)s."),
    "length": _("The number of rounds is now %(round)s."),
    "changed": _("Its details were changed."),
    "delayed": _("The next step was put off."),
    "organiser": _("The organisers changed."),
    "keys": _("The table cards and personal links were replaced."),
    "ended": _("The tournament ended."),
    "called_off": _("The tournament was called off."),
}
SOURCES = {
    Fixture.Source.TABLE.value: _("From the table"),
    Fixture.Source.SCOREPAD.value: _("From the table's scorepad"),
}


def write(event: Event, kind: str, actor: User | None = None, **facts: Any) -> None:
    """`who` and `other` are lists of players' ids, and `now` and `was` are results."""
    EventLine.objects.create(event=event, kind=kind, actor=actor, facts=facts)


def ids(players: Iterable[EventPlayer]) -> list[int]:
    return [player.pk for player in players]


def about_table(sheet: Sheet, fixture: Fixture) -> dict[str, Any]:
    who, other = (ids(sheet.people_at(side)) for side in fixture.sides)
    return {"round": fixture.round.number, "table": fixture.number, "who": who, "other": other}


def worded(sheet: Sheet, line: EventLine) -> dict[str, object]:
    facts = line.facts
    who, other = (names_of(sheet, facts.get(key, ())) for key in ("who", "other"))
    where = {"who": who, "other": other, "round": facts.get("round"), "table": facts.get("table")}
    table = sentence(gettext("Round %(round)s, table %(table)s, %(who)s against %(other)s"), **where)
    results = {key: result_in_words(facts.get(key, {}), (who, other)) for key in ("now", "was")}
    by = names_of(sheet, facts["by"]) if facts.get("by") else isolated(line.actor.name) if line.actor else ""
    return {
        "at": line.at,
        "words": sentence(str(WORDS[line.kind]), **where | {"table": table}, **results),
        "by": by or SOURCES.get(facts.get("source", ""), ""),
    }


def names_of(sheet: Sheet, player_ids: Iterable[int]) -> SafeString:
    names = (isolated(sheet.names.get(pk) or gettext("Deleted player")) for pk in player_ids)
    return joined(names, escape(pgettext("between a pair's names", " & ")))


def result_in_words(result: Mapping[str, Any], sides: tuple[SafeString, SafeString]) -> SafeString:
    if score := result.get("score"):
        # In the direction of the line, so that each number is on the side of its pair.
        return sentence(gettext("%(first)s to %(second)s"), first=score[0], second=score[1])
    if len(forfeit := result.get("forfeit", ())) == 1:
        return sentence(gettext("%(who)s forfeited"), who=sides[forfeit[0]])
    if forfeit:
        return sentence(gettext("Both sides forfeited"))
    return sentence(gettext("Does not count") if result else gettext("No result"))
