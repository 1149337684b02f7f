"""A room of friends: its host runs it, and its link lets people in."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from accounts.blocks import blocks_of
from games.live import pace
from games.live.clocks import resume
from games.live.modes import RoomMode, room_mode
from games.live.registry import Timer
from games.live.table import Table
from games.models import Kind, Match, Member
from games.notices.sending import notify
from games.room_base import news, seating
from games.rules import team_of

from . import friends_page


@room_mode
class Friends(RoomMode):
    kind, label = Kind.FRIENDS, Kind.FRIENDS.label
    has_host = has_chat = can_report = has_clocks = shows_absence = True
    can_pause = can_open_to_anyone = can_become_a_club = True
    can_change_speed = can_change_levels = can_give_seat = True

    menu = staticmethod(friends_page.menu)
    lobby = staticmethod(friends_page.lobby)
    requests = staticmethod(friends_page.requests)
    what_next = staticmethod(friends_page.rematch_or_club)

    def closed_to(self, table: Table, user_id: int | None) -> str | None:
        if table.room.locked_by_staff:
            return _("A moderator has locked this room.")
        if table.room.locked:
            return _("The host has locked this room. Ask them to unlock it.")
        stranger = table.room.listed and user_id and user_id not in table.members
        if stranger and user_id and not blocks_of(user_id).isdisjoint(seat.user_id for seat in table.player_seats):
            return _("There is no seat free for you at this table.")
        return None

    def may_shut_out(self, table: Table, user_id: int) -> bool:
        """Not somebody who dropped in and became host, until all whose room it was have left it."""
        present = [member for member in table.members.values() if not member.removed]
        return not table.members[user_id].dropped_in_at or all(member.dropped_in_at for member in present)

    def timers(self, table: Table) -> Iterator[Timer]:
        host = table.members.get(table.room.host_id or 0)
        if host and host.offline_since:
            heir = seating.next_host(table)
            if heir and heir.online and (table.seat_of(heir.user_id) or not table.player_seats):
                yield Timer("pass hosting on", host.offline_since + pace.HOST_AWAY, lambda: _replace_host, penalty=True)

    def leave(self, table: Table, member: Member) -> None:
        seating.mark_left(table, member)
        seating.vacate(table, member.user_id)

    expel = leave

    def after_change(self, table: Table) -> None:
        """The match waits while no person is at the table."""
        if (match := table.running) is None:
            return
        deserted = not any(table.is_online(seat) and not seat.held_since for seat in table.player_seats)
        if deserted and not match.deserted_at:
            match.deserted_at = table.now
        elif match.deserted_at and not deserted:
            match.deserted_at = None
            resume(table, match)

    def after_match(self, table: Table, match: Match) -> None:
        for seat in table.player_seats:
            if member := table.member_at(seat):
                member.wins += team_of(seat.number) == match.winner
                member.draws += match.is_drawn


def _replace_host(table: Table) -> None:
    assert table.room.host_id
    notify(table.room.host_id, news.HostPassed(table.room))
    seating.pass_hosting_on(table)
