"""Finding a word however it is spelt."""

import re
import unicodedata

from games.display.cards import card_name
from games.rules import DECK

from .terms import TERMS, Term, card_term

# An Arabic keyboard gives other code points than an Urdu one for the same letters.
_SAME_LETTERS = str.maketrans("يىكهةھںw", "ییکہہہنv")


def fold(text: str) -> list[str]:
    """The words of `text` without case, accents, vowel marks or doubled letters."""
    letters = unicodedata.normalize("NFKD", text).casefold()
    bare = "".join(c for c in letters if unicodedata.category(c) not in ("Mn", "Mc", "Cf"))
    bare = bare.translate(_SAME_LETTERS).replace("oo", "u").replace("ee", "i")
    return re.findall(r"\w+", re.sub(r"(\D)\1+", r"\1", bare))


def card_terms() -> list[Term]:
    return [card_term(card, card_name(card)) for card in DECK]


def search(query: str) -> list[Term]:
    """Entries with a name that holds every word of the query, whole names first."""
    wanted = fold(query)
    if not wanted:
        return []
    # One word, such as "paan", would otherwise list thirteen cards.
    entries = [*TERMS.values(), *(card_terms() if len(wanted) > 1 else ())]
    names = [(term, [fold(spelling) for spelling in term.spellings]) for term in entries]
    exact = [term for term, spellings in names if wanted in spellings]
    near = [term for term, spellings in names if any(_holds(words, wanted) for words in spellings)]
    return exact + [term for term in near if term not in exact]


def _holds(words: list[str], wanted: list[str]) -> bool:
    return all(any(word.startswith(part) for word in words) for part in wanted)
