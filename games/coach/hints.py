"""A hint: Master's choice, from the player's own view. A worker does the thinking."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from django.utils.translation import gettext as _

from courtpiece_site.core.refusals import Forbidden
from games.display.cards import action_name, card_html
from games.display.drawing import draw
from games.display.scene import LEVEL_NAMES
from games.live.edit import Change
from games.live.errors import Stale
from games.live.moves import at_position
from games.live.registry import AT_ONCE, Command, Step, Timer, handles, part, timers
from games.live.table import Table
from games.live.thinking import MASTER, think
from games.models import Member
from games.rules.actions import SEALS
from games.rules.cards import is_card

from .reasons import reason_for


def _hint_now(table: Table) -> dict[str, Any] | None:
    match = table.running
    return match.hint if match and match.hint and match.hint["seq"] == match.seq else None


def _store(table: Table, **hint: str) -> None:
    match = table.require_match()
    given = (match.hint or {}).get("given", {}) | ({str(match.seq): hint["action"]} if hint else {})
    match.hint = {"seq": match.seq, "given": given} | hint


@handles("hint")
def ask(table: Table, command: Command) -> None:
    if not table.mode.has_hints:
        raise Forbidden(_("There are no hints in a game with other people."))
    at_position(table, command.text("match"), command.text("seq"))
    if table.turn is not table.require_seat(command.user_id) or _hint_now(table):
        raise Stale
    _store(table)


@timers
def answer(table: Table) -> Iterator[Timer]:
    if (hint := _hint_now(table)) and "action" not in hint:
        yield Timer("hint", AT_ONCE, partial(_plan, table))


def _plan(table: Table) -> Step:
    assert table.round and table.turn
    action, level = think(MASTER, table.round.view(table.turn.number, table.require_match().score, table.deal))
    return partial(_store, action=action, level=level)


@part("hint", "why", on=Change.MOVE | Change.ROUND)
def hint_part(table: Table, viewer: Member) -> dict[str, str]:
    if not table.mode.has_hints:
        return {}
    if table.round is None or table.turn is None or table.turn.user_id != viewer.user_id:
        return {"hint": "", "why": ""}
    hint = _hint_now(table) or {}
    if not (action := hint.get("action")):
        return {"hint": draw("coach/hint.html", thinking=bool(hint)), "why": ""}
    card = SEALS.get(action, action)
    advice = card_html(card) if is_card(card) else action_name(action)
    reason = reason_for(table.round.view(table.turn.number), action, tried=hint["level"] == MASTER)
    return {
        "hint": draw("coach/hint.html", advice=advice, level=str(LEVEL_NAMES[hint["level"]])),
        "why": draw("coach/why.html", reason=reason),
    }
