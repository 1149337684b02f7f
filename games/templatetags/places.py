"""The four places in the navigation, and which of them a page belongs to."""

from django import template
from django.utils.translation import pgettext_lazy

register = template.Library()

# The name of its front page's address, its label, its icon, and the first parts of the addresses that belong to it.
PLACES = (
    ("home", pgettext_lazy("place", "Play"), "play", ("", "play", "invite", "t", "ranked", "scorepad", "offline")),
    ("friends", pgettext_lazy("place", "Friends"), "users", ("friends", "clubs", "events")),
    (
        "today",
        pgettext_lazy("place", "Today"),
        "calendar-days",
        ("today", "daily", "puzzles", "learn", "rules", "glossary"),
    ),
    (
        "me",
        pgettext_lazy("place", "Me"),
        "user",
        (
            "me",
            "matches",
            "players",
            "leaderboard",
            "accounts",
            "iam",
            "notifications",
            "report",
            "about",
            "privacy",
            "terms",
        ),
    ),
)


@register.simple_tag
def places(path: str) -> list[dict[str, object]]:
    """{% places request.path as places %}"""
    first = path.split("/")[1] if path else None
    return [{"name": name, "label": label, "icon": icon, "is_here": first in own} for name, label, icon, own in PLACES]
