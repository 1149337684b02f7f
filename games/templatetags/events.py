"""Tournaments on another feature's page."""

from typing import Any

from django import template

from accounts.guests import known_user
from accounts.models import User
from games.events import listing
from games.models import Club

register = template.Library()


@register.inclusion_tag("events/at_club.html")
def club_events(club: Club) -> dict[str, object]:
    """For a page that only its members see."""
    return listing.at_club(club) | {"club": club}


@register.inclusion_tag("events/on_profile.html", takes_context=True)
def titles_of(context: dict[str, Any], player: User) -> dict[str, object]:
    return {"titles": listing.titles_of(player, known_user(context["request"]))}
