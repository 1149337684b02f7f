from random import Random
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from games.models import Match
from games.samples.seeding import seed


class Command(BaseCommand):
    help = "Fill an empty database with made-up players and matches, for benchmarks."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--players", type=int, default=10_000)
        parser.add_argument("--matches", type=int, default=100_000)
        parser.add_argument("--seed", type=int, default=0)

    def handle(self, *args: str, players: int, matches: int, **options: Any) -> None:
        if players < 4 or matches < 1:
            raise CommandError("it takes at least four players and one match.")
        if Match.objects.exists():
            raise CommandError("this database already has matches. Use an empty one, with COURTPIECE_DATA_DIR.")
        seed(
            players,
            matches,
            Random(options["seed"]),
            lambda done: self.stderr.write(f"\r{done} of {matches}", ending=""),
        )
        self.stdout.write(f"\nMade {players} players and {matches} matches.")
