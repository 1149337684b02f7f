"""What a tournament's pages show: its tables, its standings and its podium."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from time import monotonic

from django.utils.safestring import SafeString
from django.utils.translation import get_language, gettext_lazy
from django.utils.translation import gettext as _

from games.display.drawing import draw, isolated, joined
from games.models import Entrant, Event, EventPlayer, EventRound, Fixture
from games.pairing.event import System
from games.pairing.standings import Row
from games.rules import Rules

from . import log, planning, words
from .sheet import Sheet, State

REMEMBERED_SECONDS = 10
"""A new name or a ban does not raise an event's version, so it takes this long to show."""
STATE_WORDS = {
    State.ENTERED: gettext_lazy("not checked in"),
    State.RESTING: gettext_lazy("resting"),
    State.LEFT: gettext_lazy("withdrawn"),
    State.REMOVED: gettext_lazy("withdrawn"),
}


@dataclass(frozen=True)
class TableLine:
    fixture: Fixture
    sides: tuple[SafeString, ...]
    score: tuple[int, ...]
    """Empty if it has none, or if that is still secret."""
    state: str
    """In place of a score."""

    @property
    def rows(self) -> list[tuple[SafeString, int | None, bool]]:
        """Each side, its score, and whether it won."""
        if not self.score:
            return [(side, None, False) for side in self.sides]
        return [(side, own, own > min(self.score)) for side, own in zip(self.sides, self.score, strict=True)]


class Board:
    """It is the same for every reader of one language."""

    def __init__(self, sheet: Sheet) -> None:
        self.sheet, self.event = sheet, sheet.event

    def names(self, players: list[EventPlayer]) -> SafeString:
        return log.names_of(self.sheet, log.ids(players))

    def line(self, fixture: Fixture) -> TableLine:
        sheet = self.sheet
        if fixture.is_bye:
            sitting_out = (self.names(sheet.people_at([number])) for number in fixture.sides[0])
            return TableLine(fixture, (joined(sitting_out, _(", ")),), (), "")
        first, second = (self.names(sheet.people_at(side)) for side in fixture.sides)
        score = () if sheet.is_secret(fixture.round) else tuple(fixture.result.get("score", ()))
        if fixture.disputed:
            state = _("Disputed")
        elif fixture.is_open:
            state = self._progress(fixture)
        elif "score" in fixture.result:
            state = "" if score else _("Finished")
        else:
            state = log.result_in_words(fixture.result, (first, second))
        return TableLine(fixture, (first, second), score, state)

    def _progress(self, fixture: Fixture) -> str:
        if not self.event.is_online:
            return ""
        if not fixture.progress:
            return _("Waiting for its players")
        if deals := self.rules.deals:
            return _("Deal %(deal)s of %(deals)s") % {"deal": fixture.progress, "deals": deals}
        return _("Deal %(number)s") % {"number": fixture.progress}

    def lines(self, round: EventRound | None) -> list[TableLine]:
        return [self.line(each) for each in sorted(self.sheet.fixtures_of(round), key=lambda each: each.number)]

    @cached_property
    def rules(self) -> Rules:
        return self.event.rules

    @cached_property
    def total_rounds(self) -> int:
        """Before the draw, for those who have entered or were expected."""
        sheet = self.sheet
        people = sum(len(sheet.people_of(each)) for each in sheet.entrants.values())
        entrants = len(sheet.drawn) or planning.entrants_of(
            sheet.system, people if people >= 4 else self.event.expected
        )
        return planning.rounds_of(sheet.system, entrants, self.event.length)

    @property
    def is_last_round(self) -> bool:
        return len(self.sheet.rounds) >= self.total_rounds

    @property
    def outlook(self) -> str:
        minutes = self.total_rounds * planning.minutes_a_round(self.rules, online=self.event.is_online)
        return f"{words.rounds_in_words(self.total_rounds)} · {words.about_minutes(minutes)}"

    @property
    def look_every(self) -> int:
        """Seconds. The more phones follow it, the less often each asks what has changed."""
        return max(3, len(self.sheet.players) // 12)

    @cached_property
    def summary(self) -> str:
        return words.summary(self.event)

    @cached_property
    def tables(self) -> SafeString:
        """Those of the latest round."""
        return draw("events/tables.html", cache=False, lines=self.lines(self.sheet.latest))

    def entry(self, entrant: Entrant) -> dict[str, object]:
        people = self.sheet.people_of(entrant)
        is_away = self.sheet.is_out(entrant) and not self.event.ended_at
        note = STATE_WORDS.get(State(people[0].state), "") if is_away else ""
        return {"id": entrant.pk, "names": self.names(people), "note": note}

    @cached_property
    def standings(self) -> SafeString:
        sheet = self.sheet
        rows = [
            self.entry(sheet.drawn[row.entrant])
            | {
                "place": sheet.places.get(row.entrant, "–"),
                "figures": self._figures(row),
                "is_beaten": sheet.system == System.KNOCKOUT and row.beaten_in is not None,
            }
            for row in sheet.standings
        ]
        return draw("events/standings.html", cache=False, rows=rows, headings=self._headings(), system=sheet.system)

    def _headings(self) -> list[str]:
        if self.event.shared_deals:
            return ["%", _("Points")]
        return {
            System.SWISS: [_("Points"), _("Opposition"), _("Difference")],
            System.LEAGUE: [_("Points"), _("Difference")],
            System.DRIVE: [_("Tables"), _("Points"), _("Difference")],
            System.KNOCKOUT: [_("Out in round")],
        }[self.sheet.system]

    def _figures(self, row: Row) -> list[str]:
        if self.event.shared_deals:
            return [f"{float(row.percent):.1f}", str(row.points)]
        points, difference = str(row.points), f"{row.difference:+}".replace("+0", "0").replace("-", "−")
        return {
            System.SWISS: [points, str(row.opposition), difference],
            System.LEAGUE: [points, difference],
            System.DRIVE: [str(row.tables), points, difference],
            System.KNOCKOUT: ["" if row.beaten_in is None else str(row.beaten_in + 1)],
        }[self.sheet.system]

    @cached_property
    def undrawn(self) -> list[dict[str, object]]:
        sheet = self.sheet
        waiting = (each for each in sheet.undrawn if any(p.state != State.REMOVED for p in sheet.people_of(each)))
        return [*map(self.entry, waiting)]

    @cached_property
    def choices(self) -> list[tuple[int, str]]:
        """Everybody's id and name, for finding one's own."""
        sheet = self.sheet
        people = (player for each in sheet.entrants.values() for player in sheet.people_of(each))
        return sorted(((each.pk, sheet.names[each.pk]) for each in people), key=lambda choice: choice[1].casefold())

    @cached_property
    def podium(self) -> list[tuple[int, SafeString]]:
        if not self.event.ended_at or self.event.called_off:
            return []
        return [(place, self.names(self.sheet.people_of(entrant))) for place, entrant in self.sheet.podium]

    @property
    def headline(self) -> str:
        """As plain text, for a message or a link's preview."""
        sheet = self.sheet
        if not (winners := [sheet.name_of(entrant) for place, entrant in sheet.podium if self.podium and place == 1]):
            return self.event.name
        names = _(", ").join(f"\u2068{name}\u2069" for name in winners)
        return _("%(event)s was won by %(names)s") % {"names": names, "event": f"\u2068{self.event.name}\u2069"}

    def place_of(self, player: EventPlayer) -> dict[str, object]:
        """Where one person stands, and where they sit in the latest round."""
        sheet = self.sheet
        entrant = sheet.entrants[player.entrant_id]
        fixture = sheet.fixture_of(entrant, sheet.latest)
        side = fixture.side_of(entrant.number) if fixture and not fixture.is_bye else None
        ours = sheet.people_of(entrant) if side is None or not fixture else sheet.people_at(fixture.sides[side])
        return {
            "player": player,
            "name": isolated(sheet.names[player.pk]),
            "entrant": entrant,
            "place": None if entrant.number is None else sheet.places.get(entrant.number),
            "line": self.line(fixture) if fixture else None,
            "partner": self.names([each for each in ours if each != player]),
            "opponents": self.line(fixture).sides[1 - side] if fixture and side is not None else "",
        }


def board_of(event: Event) -> Board:
    """A hall of phones asks for it at once, so each process remembers it until the event changes."""
    return _remembered(event, event.version, get_language(), monotonic() // REMEMBERED_SECONDS)


@lru_cache(32)
def _remembered(event: Event, *key: object) -> Board:
    return Board(Sheet(event))
