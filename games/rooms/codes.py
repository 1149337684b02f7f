"""Finding a room by what somebody typed, pasted or tapped."""

import re
import unicodedata

from django.http import HttpRequest

from accounts.guests import known_user
from courtpiece_site.limits import WRONG_CODES_BY_ADDRESS, address_of
from games.models import Room
from games.models.room import CODE_LENGTH


def read_code(typed: str) -> str | None:
    """A code in any case, with spaces or dashes, in any script's digits, or inside a link or a message."""
    text = unicodedata.normalize("NFKC", typed[:500])
    if link := re.search(r"/t/([^/?#\s.,)]+)", text, re.IGNORECASE):
        text = link[1]
    code = "".join(str(unicodedata.digit(char, char)) for char in text if char.isalnum()).upper()
    return code if len(code) == CODE_LENGTH and code.isascii() else None


def find_room(request: HttpRequest, typed: str) -> Room | None:
    """The room with this code. Wrong guesses are limited, though never for somebody already in the room."""
    room = Room.objects.filter(code=code).first() if (code := read_code(typed)) else None
    user = known_user(request)
    if room is None:
        WRONG_CODES_BY_ADDRESS.spend(address_of(request))
    elif not (user and room.members.filter(user=user).exists()):
        WRONG_CODES_BY_ADDRESS.check(address_of(request))
    return room
