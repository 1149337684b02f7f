"""Rendering small fragments, cheaply enough to do it for every viewer on every move."""

import re
from collections.abc import Iterable
from functools import lru_cache
from html import escape
from typing import Any

from django.template.loader import render_to_string
from django.utils.html import conditional_escape, format_html
from django.utils.safestring import SafeString

from .wording import cached_by_wording

_YOU_IN_HINDI = "आप"
"""It is written as one word with the postposition that follows, as in आपने. A name is not."""


def draw(template: str, *, cache: object = True, **context: Any) -> SafeString:
    """To be cached, all of `context` must be hashable."""
    return (_cached_render if cache else _render)(template, **context)


def _render(template: str, **context: Any) -> SafeString:
    return SafeString(render_to_string(template, context).strip())


_cached_render = cached_by_wording(8192)(_render)


def joined(fragments: Iterable[str], separator: str = "") -> SafeString:
    return SafeString(separator.join([_as_html(html) for html in fragments if html]))


@lru_cache(4096)
def isolated(name: str) -> SafeString:
    """A name that cannot turn the direction of the line around it."""
    return format_html("<bdi>{}</bdi>", name)


def sentence(text: str, **values: object) -> SafeString:
    """A translated sentence as HTML, with its %(values)s filled in and escaped."""
    for key, value in values.items():
        if value == _YOU_IN_HINDI:
            text = re.sub(rf"(%\({key}\)s) (?=(?:ने|को|का|की|के|से)(?![\u0900-\u0963]))", r"\1", text)
    return SafeString(escape(text) % {key: _as_html(str(value)) for key, value in values.items()})


def _as_html(text: str) -> str:
    return text if type(text) is SafeString else conditional_escape(text)
