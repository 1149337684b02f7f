"""One edit of a table: what has changed since it began, and writing that."""

from copy import copy
from enum import Flag, auto
from functools import cache
from typing import Any

from django.db.models import JSONField, Model

from games.models import Match, Round, Seat

from . import sql
from .table import Table


class Change(Flag):
    """What an edit did. It decides what is drawn again, and what another process must read again."""

    MOVE = auto()
    """One action, within a round."""
    READY = auto()
    """Somebody pressed Continue."""
    ROUND = auto()
    """A round ended, or was dealt."""
    ROOM = auto()
    """Anything else, including what is stored outside the table's rows, such as chat."""


_CHANGE_BY_COLUMN: dict[tuple[type[Model], str], Change] = {
    **{(Match, name): Change.MOVE for name in ("seq", "turn_began_at", "shuffles")},
    **{(Round, name): Change.MOVE for name in ("actions", "trick_in_play", "decks")},
    **{(Match, name): Change.ROUND for name in ("score_0", "score_1", "current_round_id")},
    **{(Round, name): Change.ROUND for name in Round.RESULT_FIELDS},
    (Seat, "ready"): Change.READY,
}


class Edit:
    """It notices a list or dict that is changed in place, but not a change deeper inside one."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self._rows = table.rows()
        self._before = {id(row): values_of(row) for row in self._rows}
        self._seq = table.match.seq if table.match else 0
        self._present = set(table.members)
        self._choices = self._users_choices()

    def change(self) -> Change:
        change = Change(0)
        for row, names in self._changed_rows():
            is_new_round = isinstance(row, Round) and id(row) not in self._before
            for name in names:
                change |= Change.ROUND if is_new_round else _CHANGE_BY_COLUMN.get((type(row), name), Change.ROOM)
        moves = (self.table.match.seq if self.table.match else 0) - self._seq
        if not change or (Change.MOVE in change and moves != 1):
            return Change.ROOM
        if set(self.table.members) != self._present or self._users_choices() != self._choices:
            return Change.ROOM
        return change

    def save(self) -> None:
        changed = self._changed_rows()
        # Nobody may hold two seats, even between two statements.
        if len(reseated := [row.pk for row, names in changed if isinstance(row, Seat) and "user_id" in names]) > 1:
            Seat.objects.filter(pk__in=reseated).update(user=None)
        sql.update(changed)
        self.table.save_now()

    def _changed_rows(self) -> list[tuple[Model, list[str]]]:
        """With the columns that differ. A row that has joined the table differs in all of them."""
        changed = []
        for row in {id(row): row for row in (*self._rows, *self.table.rows()) if row.pk}.values():
            before, values = self._before.get(id(row), {}), vars(row)
            if before == values:
                continue
            if names := [name for name in _column_names(type(row)) if before.get(name, ...) != values[name]]:
                changed.append((row, names))
        return changed

    def _users_choices(self) -> list[object]:
        """A user's row is saved under a lock of its own, so it is only compared here."""
        return [member.user.last_choices for member in self.table.members.values()]


def values_of(row: Model) -> dict[str, Any]:
    """A copy of its attributes, which later changes to the row do not reach."""
    values = vars(row).copy()
    for name in _json_columns(type(row)):
        values[name] = copy(values[name])
    return values


@cache
def _json_columns(model: type[Model]) -> list[str]:
    return [field.attname for field in model._meta.concrete_fields if isinstance(field, JSONField)]


@cache
def _column_names(model: type[Model]) -> list[str]:
    return [field.attname for field in model._meta.concrete_fields if not field.primary_key]
