"""How things are worded for a viewer: their language, and whether cards go by their names at the table."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache, wraps
from typing import Any, ParamSpec, TypeVar

from django.utils import translation

P = ParamSpec("P")
T = TypeVar("T")

# Django's own get_language() costs more than most of the lookups that it would key.
_wording: ContextVar[tuple[str, bool] | None] = ContextVar("wording", default=None)


@contextmanager
def worded_for(language: str, table_words: bool) -> Iterator[None]:
    if _wording.get() == (language, table_words):
        yield
        return
    token = _wording.set((language, table_words))
    try:
        with translation.override(language):
            yield
    finally:
        _wording.reset(token)


def current_wording() -> tuple[str, bool]:
    return _wording.get() or (translation.get_language(), False)


def uses_table_words() -> bool:
    """The other languages have no other names for the cards."""
    language, chosen = current_wording()
    return chosen or language != "en"


def cached_by_wording(size: int) -> Callable[[Callable[P, T]], Callable[P, T]]:
    """Like `lru_cache`, for a function whose result is translated."""

    def decorate(function: Callable[P, T]) -> Callable[P, T]:
        # Typed, because text that is safe as HTML equals the same text that is not.
        @lru_cache(size, typed=True)
        def cached(_key: object, /, *args: Any, **kwargs: Any) -> T:
            return function(*args, **kwargs)

        @wraps(function)
        def call(*args: P.args, **kwargs: P.kwargs) -> T:
            return cached(current_wording(), *args, **kwargs)  # type: ignore[arg-type]

        return call

    return decorate


gettext = cached_by_wording(1024)(translation.gettext)
"""For the words that are drawn on every move."""
