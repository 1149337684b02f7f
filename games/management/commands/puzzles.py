import json
from itertools import islice
from random import Random
from typing import Any

from django.core.management.base import BaseCommand, CommandParser

from games.bots.console import positive, quiet_exit
from games.puzzles.finding import puzzles


class Command(BaseCommand):
    help = "Print proved Classic puzzles, one position a line, as JSON with its 'answers'."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--count", type=positive, default=10, metavar="N")
        parser.add_argument("--seed", type=int, metavar="S", help="make the puzzles repeatable")

    def handle(self, *args: str, count: int, seed: int | None, **options: Any) -> None:
        with quiet_exit():
            for puzzle in islice(puzzles(Random(seed)), count):
                self.stdout.write(json.dumps(puzzle))
                self.stdout.flush()
