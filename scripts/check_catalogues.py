"""Checks each language's folder given: that its catalogue keeps the English's markup, and follows its terms.toml."""

import re
import sys
import tomllib
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import polib

PLACEHOLDER = re.compile(r"%(?:\(\w+\))?[sd]|\{\w*\}")
TAG = re.compile(r"</?[a-z][^>]*>")
MARKUP = re.compile(f"{PLACEHOLDER.pattern}|{TAG.pattern}")
# Devanagari's vowel signs and the non-joiner are inside words, though \w leaves them out.
LETTER = r"[\w\u0900-\u0963\u064b-\u0652\u200c]"


def forms(entry: polib.POEntry) -> list[tuple[str, str]]:
    """Each English form with its translation. Every language here has a singular and a plural."""
    if not entry.msgid_plural:
        return [(entry.msgid, entry.msgstr)]
    return [(entry.msgid, entry.msgstr_plural.get(0, "")), (entry.msgid_plural, entry.msgstr_plural.get(1, ""))]


def markup_faults(entry: polib.POEntry, english: str, translated: str) -> Iterator[str]:
    if Counter(TAG.findall(english)) != Counter(TAG.findall(translated)):
        yield "its tags differ from the English"
    used = set(PLACEHOLDER.findall(translated))
    # A singular may show the number where the English says "one".
    offered = set(PLACEHOLDER.findall(entry.msgid + entry.msgid_plural))
    if not set(PLACEHOLDER.findall(english)) <= used <= offered:
        yield "its placeholders differ from the English"


def word_faults(english: str, translated: str, terms: dict[str, Any]) -> Iterator[str]:
    plain, words = MARKUP.sub(" ", english), MARKUP.sub(" ", translated).casefold()
    for term, renderings in terms["terms"].items():
        # A term with a capital is a name, such as Master. Any other matches in either case.
        named = re.search(rf"(?<![\w-]){term}s?\b", plain, re.IGNORECASE if term.islower() else 0)
        excused = any(start in english for start in terms.get("except", {}).get(term, ()))
        if named and not excused and not any(rendering.casefold() in words for rendering in renderings):
            yield f"{term!r} should be {' or '.join(renderings)}"
    for wrong, right in terms.get("spellings", {}).items():
        if wrong in words and re.search(f"(?<!{LETTER}){re.escape(wrong)}(?!{LETTER})", words):
            yield f"{wrong} should be spelt {right}"
    if (foreign := terms.get("foreign_letters")) and (found := set(re.findall(foreign, words)) - set(english)):
        yield f"it has letters that the language does not use: {' '.join(sorted(found))}"


def faults(folder: Path) -> Iterator[str]:
    terms = tomllib.loads((folder / "terms.toml").read_text(encoding="utf-8"))
    for entry in polib.pofile(str(folder / "LC_MESSAGES" / "django.po")):
        for english, translated in forms(entry):
            if not translated:
                yield f"{folder.name}: {english!r}: it is not translated"
                continue
            for fault in (*markup_faults(entry, english, translated), *word_faults(english, translated, terms)):
                yield f"{folder.name}: {english!r}: {fault}"


if __name__ == "__main__":
    sys.exit("\n".join(fault for folder in sys.argv[1:] for fault in faults(Path(folder))) or None)
