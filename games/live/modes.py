"""What differs from one kind of room to another. Code elsewhere asks `table.mode`, and never what kind it is."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from datetime import datetime, timedelta
from typing import TYPE_CHECKING, TypeVar

from django.utils.translation import gettext as _
from django_stubs_ext import StrOrPromise

from games.models import Match, Member, Round, Seat
from games.rules import Action, SeatView

from . import pace, thinking
from .deals import DealSource
from .older_calls import OlderFlags

if TYPE_CHECKING:
    from .registry import Timer
    from .table import Table


class RoomMode(OlderFlags):
    """As it stands here: a private table with nothing extra. A kind of room overrides what it does differently."""

    kind = ""
    """As stored in `Room.kind`: ten characters at most."""
    label: StrOrPromise = ""
    deals = DealSource()

    has_host = False
    """Whether the room has a host. If so, it also has a lobby, an invitation link and the host's commands."""
    has_chat = False
    can_report = False
    """Whether its table and its replays offer to report or block another player."""
    has_clocks = False
    """Whether anybody can be kept waiting here. If so, turns and the scoreboard have time limits."""
    shows_absence = False
    """Whether a player who is not connected is marked as offline."""
    has_hints = False
    can_claim = True
    """Whether the player on lead may claim the rest of a round that their own cards are sure to take."""
    can_finish_round = False
    """Whether a player may have the computer play out the round at once. Only for a table with one person at it."""
    can_change_speed = False
    """Whether the menu sets the speed. The host does that, or where there is no host, any player."""
    can_change_levels = False
    """Whether the menu sets each team's computers' level. The host does that, or where there is no host, any player."""
    can_give_seat = False
    """Whether a player may hand their seat to a watcher."""
    can_pause = False
    can_resign = False
    """Whether a team can give up the match by agreement."""
    can_give_up = False
    """Whether the match can be given up from the home page, without opening the table."""
    can_open_to_anyone = False
    """Whether its host may let Play online bring anybody to its free seats."""
    can_become_a_club = False
    shows_usernames = False
    """Whether accounts go by their usernames here, and not by their names at the table."""
    counts_as_ranked = False
    """Whether its matches are on players' public profiles as ranked ones, which a moderator can void."""
    waits_for_players = False
    """Whether even set cards, which need no salts, are dealt only when `salts_due` says."""

    # Who may come in

    def closed_to(self, table: Table, user_id: int | None) -> str | None:
        """Why somebody who is outside may not come in, if they may not."""
        return _("This table is private. If it is yours, open it in the browser where you began.")

    def may_watch(self, table: Table, member: Member) -> bool:
        return table.is_host(member.user_id) or member.unseated or table.room.watchers_allowed

    def may_start(self, table: Table, user_id: int) -> bool:
        return table.is_host(user_id)

    def may_shut_out(self, table: Table, user_id: int) -> bool:
        """Whether this host may also remove people, lock the room, stop watchers, and open it to anyone."""
        return True

    def invitation(self, table: Table) -> tuple[str, str]:
        """The address to pass on, and what to say with it."""
        return table.room.get_absolute_url(), _("Come and play Rung with me:")

    def chat_closed(self, table: Table) -> str | None:
        """Why nobody may write just now."""
        return None if self.has_chat else _("The computer does not chat.")

    def withholds(self, match: Match, row: Round | None, user_id: int | None) -> str | None:
        """Why this user may not see the cards of a round, or of a whole match, even once they are played."""
        return None

    # The computer

    def choose(self, match: Match, level: str, view: SeatView, late: timedelta, *, own: bool) -> tuple[Action, str]:
        """Its action, and the level that chose it. Called outside the lock; it may raise `Stale` to be asked again.

        The seat is its `own` unless it plays for a person, on whose behalf it never risks a bayasi or plays on.
        """
        return thinking.think(level, view, late=late, may_declare=own)

    # Time

    def salts_due(self, table: Table, match: Match, online: list[bool]) -> datetime | None:
        """When to deal without the salts still missing. `online` says, for each, whether its page is open."""
        return match.turn_began_at + (pace.SALT_WAIT if any(online) else pace.ABSENT_SALT_WAIT)

    def timers(self, table: Table) -> Iterable[Timer]:
        """Besides those of play."""
        return ()

    # What happens. Each is called with the table being edited.

    def welcome(self, table: Table, member: Member) -> None:
        """They have come in, and have no seat yet."""

    def leave(self, table: Table, member: Member) -> None:
        """They have chosen to go."""

    def expel(self, table: Table, member: Member) -> None:
        """They have been banned from the site. A table that keeps nobody waiting can stay for when the ban ends."""

    def forfeit(self, table: Table, seat: Seat) -> None:
        """Its player is about to lose the seat for good, by their own fault."""

    def match_columns(self, table: Table) -> dict[str, object]:
        """More for the row of a match that is beginning."""
        return {}

    def after_change(self, table: Table) -> None:
        """At the end of every edit, before the next deadline is worked out."""

    def after_match(self, table: Table, match: Match) -> None:
        """Exactly once a match, however it ended."""

    def after_outage(self, table: Table, lost: timedelta) -> None:
        """The site was down for this long, which must count against nobody."""

    # History

    def is_in_history(self, match: Match) -> bool:
        return True

    def history_rows(self, matches: Sequence[Match]) -> dict[str, str]:
        """By id, for those of these matches that do not have the usual line."""
        return {}

    def title(self, match: Match) -> str:
        """For a match of one round: what stands in place of the score."""
        return str(self.label)

    # What the page offers, as HTML

    def menu(self, table: Table, viewer: Member) -> str:
        return ""

    def lobby(self, table: Table, viewer: Member) -> str:
        return ""

    def requests(self, table: Table, viewer: Member) -> str:
        """What waits for the viewer's answer."""
        return ""

    def under_result(self, table: Table, viewer: Member) -> str:
        """On the scoreboard, once the match is over."""
        return ""

    def what_next(self, table: Table, viewer: Member) -> str:
        """The buttons that follow a match."""
        return ""


class UnknownKind(RoomMode):
    """For a stored room or match whose mode is not installed. Nobody can say who may see its cards, so nobody may."""

    def withholds(self, match: Match, row: Round | None, user_id: int | None) -> str | None:
        return _("This site no longer has this kind of game, so its cards cannot be shown.")


MODES: dict[str, RoomMode] = {}
_UNKNOWN = UnknownKind()
Mode = TypeVar("Mode", bound=type[RoomMode])


def room_mode(mode: Mode) -> Mode:
    """Registers the class for rooms of its `kind`."""
    if mode.kind in MODES:
        raise ValueError(f"there is already a mode for {mode.kind!r}")
    MODES[mode.kind] = mode()
    return mode


def mode_of(kind: str) -> RoomMode:
    return MODES.get(kind, _UNKNOWN)


def scored_kinds() -> list[str]:
    """Those whose matches are played to a target, and so count as matches."""
    return kinds_where(lambda mode: not mode.deals.one_round)


def kinds_where(holds: Callable[[RoomMode], bool]) -> list[str]:
    """For a query's `kind__in`."""
    return [kind for kind, mode in MODES.items() if holds(mode)]
