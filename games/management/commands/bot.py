import sys
import time
from random import Random
from typing import Any

from django.core.management.base import BaseCommand, CommandParser

from games.bots import LEVELS
from games.bots.console import positive, quiet_exit
from games.bots.protocol import answers
from games.management.commands._players import find_player


class Command(BaseCommand):
    help = "Read one position a line, as JSON, and answer each with an action or with 'error: <cause>'."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--level", required=True, choices=LEVELS)
        parser.add_argument(
            "--ms",
            type=positive,
            metavar="N",
            help="Master's time for a move; Easy and Smart do not search, and ignore it",
        )
        parser.add_argument("--samples", type=positive, metavar="N", help="the most deals Master tries for a move")
        parser.add_argument(
            "--seed", type=int, metavar="N", help="make the answers repeatable, unless --ms cuts a search short"
        )

    def handle(
        self, *args: str, level: str, ms: int | None, samples: int | None, seed: int | None, **options: Any
    ) -> None:
        with quiet_exit():
            player = find_player(level, samples=samples, ms=ms, clock=time.monotonic)
            for answer in answers(sys.stdin.buffer, player, Random(seed)):
                self.stdout.write(answer)
                self.stdout.flush()
