"""The line protocol of `courtpiece bot`: a position in, one answer out."""

from collections.abc import Iterator
from random import Random
from typing import BinaryIO

from games.rules import RulesError, Unreadable
from games.rules.position import read_position
from games.rules.reading import json_object

from .players import Player

MAX_LINE_BYTES = 64 * 1024


def answers(source: BinaryIO, player: Player, rng: Random) -> Iterator[str]:
    """One answer for each line of `source`, as soon as that line is complete."""
    # Two bytes over, so that the line ending does not count towards the limit.
    while line := source.readline(MAX_LINE_BYTES + 2):
        if len(line.removesuffix(b"\n").removesuffix(b"\r")) > MAX_LINE_BYTES:
            while line and not line.endswith(b"\n"):
                line = source.readline(MAX_LINE_BYTES)
            yield f"error: the line is over {MAX_LINE_BYTES} bytes"
            continue
        try:
            yield player(read_position(json_object(_text(line))), rng)
        except RulesError as error:
            yield f"error: {_one_line(str(error))}"


def _text(line: bytes) -> str:
    try:
        text = line.decode("utf-8-sig").strip()
    except UnicodeDecodeError:
        raise Unreadable("the line is not UTF-8") from None
    if not text:
        raise Unreadable("the line is blank")
    return text


def _one_line(message: str) -> str:
    """A message may quote the input. As printable ASCII it is one line in any encoding."""
    return "".join(c if " " <= c <= "~" else ascii(c)[1:-1] for c in message.replace("…", "..."))
