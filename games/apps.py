from importlib import import_module

from django.apps import AppConfig

# Importing these registers their commands, timers, parts, sweeps, tasks and signal receivers.
PLUG_INS = (
    "history.downloads",
    "history.reviews",
    "history.statistics",
    "live.commands",
    "live.parts",
    "live.tasks",
    "moderation.cases",
    "moderation.people",
    "moderation.rights",
    "notices.sending",
    "notices.showing",
    "operations.upkeep",
    "ranked.fair_play",
    "ranked.parts",
    "ranked.queueing",
    "ranked.results",
    "rooms.commands",
    "rooms.handover",
    "rooms.hints",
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
