"""Reading a list of names as people paste it, from a chat or a spreadsheet."""

import re
import unicodedata
from dataclasses import dataclass, replace
from enum import StrEnum

from accounts.names import clean_text, folded

_CHAT_PREFIX = re.compile(r"^(\[[^\]]*\d:\d\d[^\]]*\]|\d+/\d+/\d+,? \d+:\d\d[^-]{0,6}-) [^:]+: ?")
_NUMBER = re.compile(r"^(?:[-–•·▪>]+\s*|\*\s+|#?\(?(?:\d\ufe0f?\u20e3?){1,3}\s*(?:[.):\-–۔।]+\s*|\s))")
_BETWEEN = re.compile(r"\s(?:and|(?-i:n|or)|aur|اور|و|با|और|व|तथा|एवं|[-–])\s|[&/+,،;؛|\t]", re.IGNORECASE)
_PHONE_NUMBER = re.compile(r"\(?\d(?:[ )-]{0,2}\d){7,}\)?")
_HEADING = re.compile(
    r"\b(?:tournament|rung|court piece|list|teams?|pairs?|players?|partners?|names?|entries|drive|league|cup)\b"
    r"|تورنمنت|مسابق|فهرست|لیست|اسامی|بازیکن|ٹورنامنٹ|فہرست|جوڑیاں|کھلاڑی|\bنام\b|टूर्नामेंट|सूची|जोड़ियाँ|खिलाड़ी|(?:^|\s)नाम(?:\s|$)",
    re.IGNORECASE,
)


class Doubt(StrEnum):
    TITLE = "title"
    """It is left out unless the organiser says otherwise. The others must be answered."""
    ALONE = "alone"
    MANY = "many"
    TWICE = "twice"


@dataclass(frozen=True)
class Line:
    text: str
    names: tuple[str, ...]
    """One or two."""
    doubt: Doubt | None = None


def read_names(text: str, known: list[str], *, in_pairs: bool) -> list[Line]:
    """`known` are the names that are already in the tournament."""
    rows = [_CHAT_PREFIX.sub("", row) for row in map(_tidied, text.splitlines())]
    rows = [row for row in rows if _names_in(row)]
    numbered = [bool(_NUMBER.match(row)) for row in rows]
    lines: list[Line] = []
    for place, row in enumerate(rows):
        names, shown = _names_in(row), clean_text(row)
        is_outside_the_list = sum(numbered) > len(rows) / 2 and not numbered[place]
        at_the_top = all(line.doubt == Doubt.TITLE for line in lines) and place < len(rows) - 1
        if at_the_top and not numbered[place] and (is_outside_the_list or _looks_like_a_title(row)):
            lines.append(Line(shown, names[:2], Doubt.TITLE))
        elif in_pairs:
            doubt = Doubt.MANY if len(names) > 2 else None
            lines += [Line(shown, names[first : first + 2], doubt) for first in range(0, len(names), 2)]
        else:
            lines += [Line(shown, (name,)) for name in names]
    return _with_doubts(lines, known)


def _with_doubts(lines: list[Line], known: list[str]) -> list[Line]:
    """Where everybody is listed alone, that is no mistake: they are paired at the draw."""
    has_pairs = any(len(line.names) == 2 for line in lines if line.doubt != Doubt.TITLE)
    seen, doubted = {folded(name) for name in known}, []
    for line in lines:
        named = {folded(name) for name in line.names}
        doubt = Doubt.TWICE if named & seen else Doubt.ALONE if has_pairs and len(line.names) == 1 else None
        doubted.append(replace(line, doubt=line.doubt or doubt))
        seen |= set() if line.doubt == Doubt.TITLE else named
    return doubted


def _tidied(row: str) -> str:
    return "\t".join(map(clean_text, row.split("\t"))).strip()


def _looks_like_a_title(row: str) -> bool:
    return bool(_HEADING.search(row)) or row.rstrip("* ").endswith(":") or row[0] == row[-1] == "*"


def _names_in(row: str) -> tuple[str, ...]:
    """A piece with no letter in it is a number in the list, a phone number or a tick."""
    row = _PHONE_NUMBER.sub(" ", _NUMBER.sub("", row.strip('"*_')))
    pieces = (_bare(piece) for piece in _BETWEEN.split(row.replace(",", ", ")))
    return tuple(piece for piece in pieces if any(char.isalpha() for char in piece))


def _bare(piece: str) -> str:
    """Without the quotes, stars and emoji around it."""
    marks = {char for char in piece if unicodedata.category(char) in ("So", "Sk") or char in "\ufe0f\u200d"}
    return piece.strip(' "“”*_~@' + "".join(marks))
