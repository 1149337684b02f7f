"""Finding a room by what somebody typed, pasted or tapped."""

import re
import unicodedata
from itertools import pairwise
from urllib.parse import unquote

from django.http import HttpRequest

from accounts.guests import known_user
from courtpiece_site.core.limits import WRONG_CODES_BY_ADDRESS, address_of
from games.models import Room
from games.models.room import CODE_ALPHABET, CODE_LENGTH


def read_code(typed: str) -> str | None:
    """A code in any case, with spaces or dashes, in any script's digits, or inside a link or a message."""
    # A redirector's link holds ours encoded, and one such link may be wrapped in another.
    text = unicodedata.normalize("NFKC", unquote(unquote(typed[:2000])))
    text = "".join(str(unicodedata.digit(char, char)) for char in text if unicodedata.category(char) != "Cf")
    if link := re.search(rf"/t/([a-z0-9]{{{CODE_LENGTH}}})(?![a-z0-9])", text, re.IGNORECASE | re.ASCII):
        return link[1].upper()
    words = re.findall("[A-Za-z0-9]+", text)
    candidates = ["".join(words), *words, *(a + b for a, b in pairwise(words) if len(a) == len(b))]
    best = max((each for each in candidates if len(each) == CODE_LENGTH), key=_likeness_to_a_code, default=None)
    return best.upper() if best else None


def _likeness_to_a_code(word: str) -> tuple[bool, bool, bool]:
    return not word.isalpha(), set(word.upper()) <= set(CODE_ALPHABET), word.isupper()


def find_room(request: HttpRequest, typed: str) -> Room | None:
    """The room with this code. Wrong guesses are limited, though never for somebody already in the room."""
    room = Room.objects.filter(code=code).first() if (code := read_code(typed)) else None
    user = known_user(request)
    if room is None:
        WRONG_CODES_BY_ADDRESS.spend(address_of(request))
    elif not (user and room.members.filter(user=user).exists()):
        WRONG_CODES_BY_ADDRESS.check(address_of(request))
    return room
