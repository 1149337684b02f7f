from django import template

from games.live.modes import RoomMode, mode_of
from games.models import Match, Room

register = template.Library()


@register.filter
def mode(room_or_match: Room | Match) -> RoomMode:
    """{% with mode=match|mode %}"""
    return mode_of(room_or_match.kind)
