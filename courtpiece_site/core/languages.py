"""What differs between the site's languages, apart from their words."""

import re

from django.conf import settings
from django.utils.translation import get_language, get_language_bidi

ROMAN_URDU, PERSIAN = "ur-latn", "fa"

_PERSIAN_DIGITS = str.maketrans("0123456789", "۰۱۲۳۴۵۶۷۸۹")
# A name between isolating marks, or a word with Latin letters such as a room's code, keeps its own digits.
_NUMBER = re.compile(r"\u2068.*?\u2069|[0-9]*[A-Za-z][!-~]*|([0-9]+)")


def direction() -> str:
    """Of the active language. Django goes by the language alone, and so takes Roman Urdu for right to left."""
    return "rtl" if get_language_bidi() and get_language() != ROMAN_URDU else "ltr"


def language_tag(code: str) -> str:
    """As it is written outside Django, which keeps its codes in lower case."""
    return "ur-Latn" if code == ROMAN_URDU else code


def language_in(path: str) -> str | None:
    """The language with which an address such as /fa/rules/ begins."""
    first = path.partition("/")[2].partition("/")[0]
    return first if first in dict(settings.LANGUAGES) else None


def without_language(path: str) -> str:
    return path.removeprefix(f"/{language}") if (language := language_in(path)) else path


def in_own_digits(text: str) -> str:
    """For text that leaves the site. On its pages, the font draws Persian's digits."""
    if get_language() != PERSIAN:
        return text
    return _NUMBER.sub(lambda found: found[0].translate(_PERSIAN_DIGITS) if found[1] else found[0], text)
