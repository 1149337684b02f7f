"""The practice table. What is played there counts in no history, ledger or rating, and only its player can see it."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import timedelta
from functools import partial
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import User
from courtpiece_site.core.limits import ROOMS_BY_USER
from games.display.drawing import draw
from games.live.capacity import require_capacity
from games.live.deals import Deal, OneRound
from games.live.editing import RoomGone, editing
from games.live.matches import begin_match, close_room, create_room
from games.live.modes import RoomMode, room_mode
from games.live.registry import Timer
from games.live.table import Table
from games.models import Ending, Kind, Match, Member, Room, Round
from games.room_base.opening import rooms_of
from games.room_base.setup import Setup
from games.rules import SEATS, Card, Standing

LEFT_FOR = timedelta(days=1)


class FromItsStart(OneRound):
    def first(self, match: Match) -> Deal:
        start = match.start or {}
        return Deal(Standing(start["caller"]), start["decks"][0].split(), start["actions"])

    def redeal(self, match: Match) -> Sequence[Card]:
        decks = (match.start or {})["decks"]
        return decks[1].split() if len(decks) > 1 else match.next_deck()


@room_mode
class Practice(RoomMode):
    kind, label = Kind.PRACTICE, Kind.PRACTICE.label
    deals = FromItsStart()
    has_hints = True
    can_finish_round = can_change_speed = can_change_levels = True

    def may_start(self, table: Table, user_id: int) -> bool:
        return True

    def withholds(self, match: Match, row: Round | None, user_id: int | None) -> str | None:
        # Its cards may be those of a round that others may not see yet.
        if user_id and match.participants.filter(user=user_id).exists():
            return None
        return _("This is somebody's practice, which only they can see.")

    def timers(self, table: Table) -> Iterator[Timer]:
        if match := table.running:
            yield Timer("close", match.began_at + LEFT_FOR, lambda: partial(close_room, ending=Ending.ABANDONED))

    def leave(self, table: Table, member: Member) -> None:
        close_room(table, Ending.ABANDONED)

    def match_columns(self, table: Table) -> dict[str, object]:
        return {"start": table.match.start} if table.match else {}

    def is_in_history(self, match: Match) -> bool:
        return False

    def menu(self, table: Table, viewer: Member) -> str:
        return draw("practice/menu.html", cache=False, back=self.way_back(table))

    def under_result(self, table: Table, viewer: Member) -> str:
        taken = ((table.match and table.match.start) or {}).get("taken")
        return draw("practice/before.html", ours=taken[0], theirs=taken[1]) if taken else ""

    def what_next(self, table: Table, viewer: Member) -> str:
        return draw("practice/next.html", cache=False, back=self.way_back(table))

    def way_back(self, table: Table) -> str:
        return str(((table.match and table.match.start) or {}).get("back", ""))


@transaction.atomic
def open_practice(user: User, kind: Kind, seat: int, setup: Setup, start: dict[str, Any]) -> Room:
    """It takes the place of any such table that they have left unfinished."""
    ROOMS_BY_USER.spend(user.pk)
    User.require_lock(user.pk)
    require_capacity()
    for room in rooms_of(user).filter(kind=kind).order_by("pk"):
        with suppress(RoomGone), editing(room.pk) as table:
            close_room(table, Ending.ABANDONED)
    room = create_room([user if each == seat else None for each in SEATS], kind=kind, host=user, **setup.columns())
    with editing(room.pk) as table:
        begin_match(table, start=start)
    return room
