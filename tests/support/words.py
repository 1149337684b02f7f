import re


def has_word(word, page):
    """A plain `in` would now and then find a short word inside a random token."""
    return re.search(rf"\b{word}\b", page) is not None
