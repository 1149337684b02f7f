"""What programs written against earlier releases call on the table that `editing` yields. The site uses none of it."""

from collections.abc import Iterable
from functools import cached_property
from operator import attrgetter

from django.db.models import Model


class OlderCalls:
    people = property(attrgetter("player_seats"))

    @cached_property
    def new_rows(self) -> list[Model]:
        """Added at the end of the edit."""
        return []

    def save_later(self, row: Model, fields: Iterable[str]) -> None:
        row.save(update_fields=list(fields))

    def save_now(self) -> None:
        while self.new_rows:
            self.new_rows.pop(0).save()
