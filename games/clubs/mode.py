"""The kind of room that a club's table is."""

from django.utils.translation import gettext as _

from games.display.drawing import draw
from games.live.modes import room_mode
from games.live.table import Table
from games.models import Club, ClubPlayer, Kind, Match, Member
from games.rooms import friends_page
from games.rooms.friends import Friends

from . import line
from .entries import enter_match
from .membership import State
from .names import numbers_of

ANY_LENGTH = {"target": 0, "deals": 0}


@room_mode
class ClubTable(Friends):
    kind, label = Kind.CLUB, Kind.CLUB.label
    can_open_to_anyone = can_become_a_club = False

    def closed_to(self, table: Table, user_id: int | None) -> str | None:
        if not (
            user_id and ClubPlayer.objects.filter(club=table.room.club_id, user=user_id, state=State.MEMBER).exists()
        ):
            return _("This table is for the members of a club. Ask one of them for the club's link.")
        return super().closed_to(table, user_id)

    def may_watch(self, table: Table, member: Member) -> bool:
        return member.wants_seat or super().may_watch(table, member)

    def may_shut_out(self, table: Table, user_id: int) -> bool:
        """The table is the club's, and its host is only whoever came first."""
        members = ClubPlayer.objects.filter(club=table.room.club_id, state=State.MEMBER)
        return members.filter(user=user_id, is_keeper=True).exists()

    def welcome(self, table: Table, member: Member) -> None:
        member.dropped_in_at = None
        _number_as_in_the_ledger(table)

    def after_change(self, table: Table) -> None:
        if not table.room.closed_at:
            line.fill_free_seats(table)
        if not table.running:
            _number_as_in_the_ledger(table)
        super().after_change(table)

    def invitation(self, table: Table) -> tuple[str, str]:
        club = club_of(table)
        return call_of(club) if club else super().invitation(table)

    def match_columns(self, table: Table) -> dict[str, object]:
        club = club_of(table)
        own_rules = club and club.setup["rules"] | ANY_LENGTH == table.room.rules | ANY_LENGTH
        return {"club": club, "rules_name": club.rules_name if club and own_rules else ""}

    def after_match(self, table: Table, match: Match) -> None:
        super().after_match(table, match)
        enter_match(match)

    @staticmethod
    def requests(table: Table, viewer: Member) -> str:
        unseated = [member for member in table.watchers if member.unseated]
        return friends_page.requests_from(table, viewer, unseated) + line.draw_line(table, viewer)

    @staticmethod
    def what_next(table: Table, viewer: Member) -> str:
        link = draw("clubs/ledger_link.html", club_id=table.room.club_id) if table.room.club_id else ""
        return line.draw_choices(table, viewer) + friends_page.rematch(table, viewer) + link


def club_of(table: Table) -> Club | None:
    """Read afresh, since a table outlives a change to its club."""
    return Club.objects.filter(pk=table.room.club_id).first()


def call_of(club: Club) -> tuple[str, str]:
    return club.invitation, _("Rung at %(club)s! Come and take your seat:") % {"club": f"\u2068{club.name}\u2069"}


def _number_as_in_the_ledger(table: Table) -> None:
    players = list(ClubPlayer.objects.filter(club=table.room.club_id).select_related("user"))
    numbers = numbers_of(players)
    for player in players:
        if member := (table.members | table.former).get(player.user_id or 0):
            member.namesake = numbers[player.pk]
