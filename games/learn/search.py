"""Finding a word however it is spelt."""

import re
import unicodedata
from collections.abc import Iterator
from difflib import SequenceMatcher

from django.conf import settings
from django.utils import translation

from games.display.cards import card_name
from games.rules import DECK

from .terms import TERMS, Term, card_term

# An Arabic keyboard gives other code points than an Urdu one for the same letters.
_SAME_LETTERS = str.maketrans("يىكهةھںw", "ییکہہہنv")
NEAR_ENOUGH = 0.65
MOST_GUESSES = 4


def fold(text: str) -> list[str]:
    """The words of `text` without case, accents, vowel marks or doubled letters."""
    letters = unicodedata.normalize("NFKD", text).casefold()
    bare = "".join(str(unicodedata.digit(c, c)) for c in letters if unicodedata.category(c) not in ("Mn", "Mc", "Cf"))
    bare = bare.translate(_SAME_LETTERS).replace("oo", "u").replace("ee", "i")
    return re.findall(r"\w+", re.sub(r"(\D)\1+", r"\1", bare))


def card_terms() -> list[Term]:
    return [card_term(card, card_name(card)) for card in DECK]


def search(query: str) -> list[Term]:
    """Entries with a name that holds every word of the query, whole names first; failing those, the nearest."""
    wanted = fold(query)
    if not wanted:
        return []
    # One word, such as "paan", would otherwise list thirteen cards.
    entries = [*TERMS.values(), *(card_terms() if len(wanted) > 1 else ())]
    names = [(term, [fold(spelling) for spelling in _spellings(term)]) for term in entries]
    exact = [term for term, spellings in names if wanted in spellings]
    exact.sort(key=lambda term: _precedence(term, wanted))
    near = [term for term, spellings in names if any(_holds(words, wanted) for words in spellings)]
    return exact + [term for term in near if term not in exact] or _nearest(wanted, names)


def _precedence(term: Term, wanted: list[str]) -> list[bool]:
    """A word with two uses, such as "baunie", leads with the entry that is named after it.

    The reader's own language comes next: حکم is spades in Urdu, and the trump in Persian.
    """
    return [wanted not in map(fold, names) for names in ([term.slug], [str(term.name)], term.spellings)]


def _spellings(term: Term) -> Iterator[str]:
    """With its name in every language, since a search outlasts a switch of language."""
    yield from term.spellings
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            name = str(term.name)
        yield name


def _nearest(wanted: list[str], names: list[tuple[Term, list[list[str]]]]) -> list[Term]:
    def likeness(spellings: list[list[str]]) -> float:
        candidates = {each for words in spellings for each in ("".join(words), *words)}
        return max(SequenceMatcher(None, "".join(wanted), each).ratio() for each in candidates)

    scored = sorted(((likeness(spellings), term) for term, spellings in names), key=lambda pair: -pair[0])
    return [term for score, term in scored[:MOST_GUESSES] if score >= NEAR_ENOUGH]


def _holds(words: list[str], wanted: list[str]) -> bool:
    return all(any(word.startswith(part) for word in words) for part in wanted)
