from importlib import import_module

from django.apps import AppConfig

# Importing these registers their commands, timers, parts, sweeps, tasks and signal receivers.
PLUG_INS = (
    "live.commands",
    "live.parts",
    "live.tasks",
    "rooms.commands",
    "rooms.handover",
    "rooms.parts",
    "rooms.talk",
    "rooms.tidying",
    "learn.parts",
    "learn.tips",
)


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        for module in PLUG_INS:
            import_module(f"games.{module}")
