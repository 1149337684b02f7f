from importlib import import_module

from django.apps import AppConfig

# Importing these registers their modes, commands, timers, parts, sweeps, tasks, receivers and news, in any order.
PLUG_INS = (
    "chat.log",
    "chat.posting",
    "clubs.calls",
    "clubs.entries",
    "clubs.keepers",
    "clubs.line",
    "clubs.mode",
    "clubs.news",
    "clubs.nights",
    "clubs.presence",
    "coach.hints",
    "coach.reviews",
    "coach.tips",
    "daily.choosing_deals",
    "daily.mode",
    "daily.news",
    "daily.reminders",
    "events.mode",
    "events.news",
    "events.running",
    "events.weekly",
    "friends.friendships",
    "friends.invitations",
    "learn.parts",
    "learn.progress",
    "live.claims",
    "live.commands",
    "live.finishing",
    "live.master_fallback",
    "live.parts",
    "live.settings_changes",
    "live.tasks",
    "moderation.news",
    "moderation.rights",
    "notices.push_views",
    "notices.pushing",
    "notices.sending",
    "notices.showing",
    "notices.user_data",
    "notices.whereabouts",
    "operations.upkeep",
    "practice.mode",
    "ranked.mode",
    "ranked.news",
    "ranked.queueing",
    "ranked.resigning",
    "room_base.giving_seats",
    "room_base.news",
    "room_base.speed_and_levels",
    "room_base.tidying",
    "rooms.commands",
    "rooms.friends",
    "rooms.host_commands",
    "rooms.online",
    "rooms.solo",
    "scorepad.pads",
)


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        for module in PLUG_INS:
            import_module(f"games.{module}")
