"""Reading JSON that somebody else wrote: records and positions."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from .errors import RulesError, Unreadable, quoted


def json_object(data: str | bytes) -> dict[str, Any]:
    """Parse one JSON object. Bytes may be UTF-8, -16 or -32, with or without a byte-order mark."""
    # As `json.loads` decodes, but leniently: an editor's legacy code page can only have changed the players' names.
    text = data if isinstance(data, str) else data.decode(json.detect_encoding(data), "replace")
    try:
        value = json.loads(text.lstrip("\ufeff"))
    except RecursionError:
        raise Unreadable("not JSON: it is nested too deeply") from None
    except ValueError as error:
        raise Unreadable(f"not JSON: {error}") from None
    return as_object(value)


def as_object(value: object) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise Unreadable(f"expected a JSON object, not {quoted(value)}")
    return value


def required(data: dict[str, Any], key: str) -> Any:
    if key not in data:
        raise Unreadable(f"{key!r} is missing")
    return data[key]


def list_at(data: dict[str, Any], key: str) -> list[Any]:
    if not isinstance(value := required(data, key), list):
        raise Unreadable(f"{key!r} must be a list, not {quoted(value)}")
    return value


def seat_at(data: dict[str, Any], key: str) -> int:
    if type(value := required(data, key)) is not int or not 0 <= value <= 3:
        raise Unreadable(f"{key!r} must be a seat from 0 to 3, not {quoted(value)}")
    return value


def words_at(data: dict[str, Any], key: str) -> list[str]:
    if not isinstance(value := required(data, key), str):
        raise Unreadable(f"{key!r} must be text separated by spaces, not {quoted(value)}")
    return value.split()


@contextmanager
def at(place: str) -> Iterator[None]:
    """Put `place` before the message of any error raised inside."""
    try:
        yield
    except RulesError as error:
        error.args = (f"{place}: {error}",)
        raise
