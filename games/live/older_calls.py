"""What programs written against earlier releases use of a table and of a mode. The site uses none of it."""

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


# Each older flag answered several questions. The first of them is the one that it is read back from.
_MEANINGS = {
    "ranked": ("counts_as_ranked", "shows_usernames", "can_resign"),
    "is_multiplayer": ("has_clocks", "has_chat", "can_report", "shows_absence"),
    "can_be_listed": ("can_open_to_anyone", "can_become_a_club"),
}


class OlderFlags:
    ranked = is_multiplayer = can_be_listed = False

    def __init_subclass__(cls) -> None:
        """A mode that sets an older flag sets all that it stood for, except what the mode sets itself."""
        own = dict(vars(cls))
        for flag, meanings in _MEANINGS.items():
            if flag in own:
                for name in meanings:
                    setattr(cls, name, own.get(name, own[flag]))
            elif meanings[0] in own:
                setattr(cls, flag, own[meanings[0]])
