"""All of a tournament, read in four queries."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from typing import Any

from accounts.names import namesake_numbers, numbered
from games.models import Entrant, Event, EventPlayer, EventRound, Fixture
from games.pairing import event as pure
from games.pairing.record import FORMAT, read_event
from games.pairing.standings import Row, standings

State = EventPlayer.State


class Sheet:
    """It does not follow later changes. Make a new one after them."""

    def __init__(self, event: Event) -> None:
        self.event, self.system = event, pure.System(event.system)
        self.players = {player.pk: player for player in event.players.select_related("user")}
        self.entrants = {entrant.pk: entrant for entrant in event.entrants.all()}
        self.rounds = list(event.rounds.all())
        self._fixtures: dict[int, list[Fixture]] = defaultdict(list)
        rounds = {round.pk: round for round in self.rounds}
        for fixture in Fixture.objects.filter(round__event=event):
            # A round may have been paired since the rounds were read.
            if round := rounds.get(fixture.round_id):
                fixture.round = round
                self._fixtures[round.pk].append(fixture)
        # Or undone.
        self.rounds = [round for round in self.rounds if round.pk in self._fixtures]
        self._people: dict[int, list[EventPlayer]] = defaultdict(list)
        for player in self.players.values():
            if player.state != State.REPLACED:
                self._people[player.entrant_id].append(player)

    # Who is in it

    @cached_property
    def drawn(self) -> list[Entrant]:
        """By number."""
        return sorted((each for each in self.entrants.values() if each.number is not None), key=lambda e: e.number or 0)

    @property
    def undrawn(self) -> list[Entrant]:
        return [each for each in self.entrants.values() if each.number is None]

    @property
    def entrant_size(self) -> int:
        return 1 if self.system == pure.System.DRIVE else 2

    @property
    def most_people(self) -> int:
        return self.system.entrants[-1] * self.entrant_size

    @property
    def takes_entrants(self) -> bool:
        return not self.event.ended_at and (not self.event.began_at or self.system.has_a_length)

    def people_of(self, entrant: Entrant) -> list[EventPlayer]:
        return self._people[entrant.pk]

    def people_at(self, side: Iterable[int]) -> list[EventPlayer]:
        return [player for number in side for player in self.people_of(self.drawn[number])]

    def player_of(self, user_id: int | None) -> EventPlayer | None:
        own = (each for each in self.players.values() if each.user_id == user_id and each.state != State.REPLACED)
        return next(own, None) if user_id else None

    def has_a_person(self, entrant: Entrant) -> bool:
        return not all(player.is_computer for player in self.people_of(entrant))

    def is_out(self, entrant: Entrant) -> bool:
        """A computer does not play on for a partner who has gone."""
        people = [player for player in self.people_of(entrant) if not player.is_computer]
        return not any(player.is_here for player in people or self.people_of(entrant))

    def users(self, players: Iterable[EventPlayer] | None = None) -> list[int]:
        """The ids of those who should hear of it: by default, of everybody who has not left."""
        return [
            each.user_id or 0 for each in (self.players.values() if players is None else players) if each.has_a_seat
        ]

    @cached_property
    def namesakes(self) -> dict[int, int]:
        """By player's id."""
        return dict(zip(self.players, namesake_numbers(each.name for each in self.players.values()), strict=True))

    @cached_property
    def names(self) -> dict[int, str]:
        """By player's id. No two are alike."""
        return {pk: numbered(player.name, self.namesakes[pk]) for pk, player in self.players.items()}

    def name_of(self, entrant: Entrant) -> str:
        return " & ".join(self.names[player.pk] for player in self.people_of(entrant))

    # Its rounds

    @property
    def latest(self) -> EventRound | None:
        return self.rounds[-1] if self.rounds else None

    def fixtures_of(self, round: EventRound | None) -> list[Fixture]:
        return self._fixtures[round.pk] if round else []

    def fixture(self, fixture_id: object) -> Fixture | None:
        every = (fixture for round in self.rounds for fixture in self.fixtures_of(round))
        return next((each for each in every if str(each.pk) == str(fixture_id) and not each.is_bye), None)

    def fixture_of(self, entrant: Entrant, round: EventRound | None) -> Fixture | None:
        return next((each for each in self.fixtures_of(round) if each.side_of(entrant.number) is not None), None)

    def is_secret(self, round: EventRound) -> bool:
        """Whether its results must be kept from everybody, since some table is still playing the same cards."""
        return self.event.shared_deals and not round.finished_at

    def record(self) -> dict[str, Any]:
        """For a tournament that has begun. It lacks the results that are still secret."""
        event = self.event
        return {
            "format": FORMAT,
            "name": event.name,
            "system": event.system,
            **({"length": event.length} if self.system.has_a_length else {}),
            "shared_deals": event.shared_deals,
            "entrants": [*map(self.name_of, self.drawn)],
            "out": [each.number for each in self.drawn if self.is_out(each)],
            "rounds": [[*map(self._table, self.fixtures_of(round))] for round in self.rounds],
        }

    def _table(self, fixture: Fixture) -> dict[str, Any]:
        result = {} if self.is_secret(fixture.round) else fixture.result
        deals = {"deals": fixture.deals} if self.event.shared_deals and "score" in result else {}
        return {"sides": fixture.sides, **result, **deals}

    @cached_property
    def results(self) -> pure.Event:
        return read_event(self.record())

    @cached_property
    def standings(self) -> list[Row]:
        return standings(self.results) if self.drawn else []

    @cached_property
    def has_results(self) -> bool:
        return bool(self.drawn) and any(table.score for table in self.results.tables)

    @cached_property
    def places(self) -> dict[int, int]:
        """By entrant's number, the best first. Those who are only computers have none, so that they win nothing."""
        rows = [row for row in self.standings if self.has_a_person(self.drawn[row.entrant])]
        return {row.entrant: 1 + sum(other.place < row.place for other in rows) for row in rows}

    @cached_property
    def podium(self) -> list[tuple[int, Entrant]]:
        if len(self.places) < 2 or not self.has_results:
            return []
        return [(place, self.drawn[number]) for number, place in self.places.items() if place <= 3]
