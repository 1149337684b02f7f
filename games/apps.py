from importlib import import_module

from django.apps import AppConfig

# Importing these registers their modes, commands, timers, parts, sweeps, tasks and receivers. The order means nothing.
PLUG_INS = (
    "chat.log",
    "chat.posting",
    "clubs.tables",
    "clubs.user_changes",
    "coach.hints",
    "coach.reviews",
    "coach.tips",
    "daily.making",
    "daily.mode",
    "daily.user_changes",
    "history.downloads",
    "learn.parts",
    "learn.progress",
    "live.commands",
    "live.parts",
    "live.stand_in",
    "live.tasks",
    "moderation.cases",
    "moderation.rights",
    "notices.sending",
    "notices.showing",
    "operations.upkeep",
    "practice.mode",
    "puzzles.attempts",
    "ranked.mode",
    "ranked.queueing",
    "ranked.resigning",
    "rooms.commands",
    "rooms.friends",
    "rooms.host_commands",
    "rooms.solo",
    "rooms.tidying",
    "rooms.user_changes",
    "scorepad.pads",
)


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        for module in PLUG_INS:
            import_module(f"games.{module}")
