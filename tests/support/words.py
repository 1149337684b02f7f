"""Reading the text of a page."""

import re

from django.utils.html import strip_tags


def words(response):
    return re.sub(r"\s+", " ", strip_tags(response.text))


def has_word(word, page):
    """A plain `in` would now and then find a short word inside a random token."""
    return re.search(rf"\b{word}\b", page) is not None
