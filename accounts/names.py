"""Cleaning what people type, and keeping names honest."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from itertools import count, repeat

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

MAX_NAME = 24
# Urdu, Hindi and emoji need the two joiners; every other invisible character can only disguise text.
_JOINERS = "\u200c\u200d"
_BLANKS = "\u115f\u1160\u2800\u3164\uffa0"
SAME_LETTERS = ("یيى", "کك")
"""Persian, Urdu and Arabic keyboards give different code points for each of these letters."""
_ONE_OF_EACH = {ord(other): letters[0] for letters in SAME_LETTERS for other in letters[1:]}
_LOOK_ALIKES = str.maketrans("013457@$l|аеорсухіѕмтвкнԁοαειτυρμ", "oieastasiiaeopcyxismtbkhdoaeitupu")
_RESERVED_ANYWHERE = (
    "computer",
    "moderator",
    "administrator",
    "courtpiece",
    "کمپیوٹر",
    "ماڈریٹر",
    "کامپیوتر",
    "رایانه",
    "कंप्यूटर",
    "कम्प्यूटर",
    "मॉडरेटर",
)
_RESERVED_WORDS = ("admin", "mod", "staff", "bot", "cpu", "ایڈمن", "ادمین", "एडमिन")
_COMPUTERS = ("tota", "bulbul", "myna", "koel")
_LEVELS = ("easy", "smart", "master")
_RESERVED_NAMES = (*_LEVELS, "you", "system", "deleted player", "آپ", "आप", "aap", "شما")


def clean_text(text: str) -> str:
    """One line of visible text: no control or direction characters, and no towers of accents."""
    kept, marks = [], 0
    for char in unicodedata.normalize("NFC", " ".join(text.split())):
        category = unicodedata.category(char)
        marks = marks + 1 if category.startswith("M") else 0
        if marks <= 4 and char not in _BLANKS and (category not in ("Cc", "Cf", "Cs") or char in _JOINERS):
            kept.append(char)
    return " ".join("".join(kept).split()).strip(_JOINERS + " ")


def clean_name(text: str) -> str:
    name = clean_text(text)
    if not any(unicodedata.category(char)[0] in "LNS" for char in name):
        raise ValidationError(_("Type a name, in any script."), code="required")
    if len(name) > MAX_NAME:
        raise ValidationError(_("A name can have up to %(count)d characters.") % {"count": MAX_NAME})
    if is_reserved(name):
        raise ValidationError(_("That name could pass for a computer player or a moderator. Choose another."))
    return name


def is_reserved(name: str) -> bool:
    whole = _skeleton(name)
    # "Site_Admin2" and "TheAdmin" are two words each.
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|[0-9]+$", " ", name)
    words = {_skeleton(word) for word in re.split(r"[\s_.,:·()\[\]-]+", spaced)}
    forms = {whole, _skeleton(spaced)}
    return (
        "🤖" in name
        or any(_skeleton(word) in whole for word in _RESERVED_ANYWHERE)
        or any(_skeleton(word) in words | forms for word in _RESERVED_WORDS)
        or any(_skeleton(word) in forms for word in _RESERVED_NAMES)
        or any(_skeleton(bird + level) in forms for bird in _COMPUTERS for level in ("", *_LEVELS))
    )


def namesake_numbers(names: Iterable[str], least: Iterable[int] | None = None) -> list[int]:
    """1 for the first bearer of each name, then 2 and so on, so that no two `numbered` names look alike.

    `least` may give the lowest number that each can have.
    """
    taken, numbers = set(), []
    for name, first in zip(names, least or repeat(1), strict=False):
        numbers.append(next(number for number in count(first) if _looks(numbered(name, number)) not in taken))
        taken.add(_looks(numbered(name, numbers[-1])))
    return numbers


def numbered(name: str, number: int) -> str:
    return name if number == 1 else f"{name} {number}"


def folded(text: str) -> str:
    """For comparing: without case, and the same from any keyboard."""
    return text.casefold().translate(_ONE_OF_EACH)


def search_pattern(text: str) -> str:
    """A regular expression that finds `text`, whichever keyboard either was typed on."""
    either = {ord(letters[0]): f"[{letters}]" for letters in SAME_LETTERS}
    return re.escape(text.translate(_ONE_OF_EACH)).translate(either)


def look_alike(one: str, other: str) -> bool:
    return _looks(one) == _looks(other)


@lru_cache(4096)
def _looks(name: str) -> str:
    # A name of symbols alone has no skeleton, and a number at the end is meant as a number.
    stem = name.rstrip("0123456789۰۱۲۳۴۵۶۷۸۹ ")
    number = "".join(str(unicodedata.digit(char)) for char in name[len(stem) :] if char != " ")
    return (_skeleton(stem) or stem) + number


def _skeleton(text: str) -> str:
    """`text` as a hurried reader sees it: without case, accents, spacing or look-alike letters."""
    letters = folded(unicodedata.normalize("NFKD", text)).translate(_LOOK_ALIKES)
    # Devanagari's vowel signs are letters to a reader, though not to isalnum().
    return "".join(char for char in letters if char.isalnum() or "\u093e" <= char <= "\u094c").replace("rn", "m")


def clean_handle(text: str) -> str:
    """An account's handle. It stands in an address, and must be easy to type and hard to imitate."""
    handle = text.strip().removeprefix("@")
    if not re.fullmatch("[A-Za-z0-9][A-Za-z0-9_-]{2,19}", handle):
        raise ValidationError(
            _("A username has 3 to 20 English letters, digits, - or _. Your name at the table can be in any script.")
        )
    return clean_name(handle)
