"""A game against the computer."""

from datetime import datetime

from games.coach import tips
from games.display.drawing import draw
from games.display.wording import gettext as _
from games.live import pace
from games.live.matches import close_room
from games.live.modes import RoomMode, room_mode
from games.live.table import Phase, Table
from games.models import Ending, Kind, Match, Member


@room_mode
class Solo(RoomMode):
    kind, label = Kind.SOLO, Kind.SOLO.label
    has_hints = can_give_up = True
    can_finish_round = can_change_speed = can_change_levels = True

    def may_start(self, table: Table, user_id: int) -> bool:
        return True

    def salts_due(self, table: Table, match: Match, online: list[bool]) -> datetime | None:
        return match.turn_began_at + pace.SOLO_SALT_WAIT if all(online) else None

    def leave(self, table: Table, member: Member) -> None:
        close_room(table, Ending.RESIGNED, winner=1 if table.round else None)

    def after_change(self, table: Table) -> None:
        tips.choose_tip(table)

    def after_match(self, table: Table, match: Match) -> None:
        # Tips are for a first match, and one that was given up does not count as that.
        if match.ending == Ending.FINISHED:
            tips.stop_tips(table)

    def menu(self, table: Table, viewer: Member) -> str:
        if table.phase == Phase.MATCH_OVER:
            return draw("rooms/menu.html")
        return draw("rooms/menu.html", leave_label=_("Give up"), leave_warning=_("The match will count as lost."))

    def what_next(self, table: Table, viewer: Member) -> str:
        return draw("rooms/again.html", solo=True)
