"""The kind of room that a club's table is."""

from django.utils.translation import gettext as _

from games.display.drawing import draw
from games.live.modes import room_mode
from games.live.table import Table
from games.models import Club, ClubPlayer, Kind, Match, Member
from games.rooms import friends_page
from games.rooms.friends import Friends

from .entries import enter_match
from .membership import State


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

    def invitation(self, table: Table) -> tuple[str, str]:
        club = club_of(table)
        return call_of(club) if club else super().invitation(table)

    def match_columns(self, table: Table) -> dict[str, object]:
        club = club_of(table)
        own_rules = club and club.setup["rules"] | {"target": 0} == table.room.rules | {"target": 0}
        return {"club": club, "rules_name": club.rules_name if club and own_rules else ""}

    def after_match(self, table: Table, match: Match) -> None:
        super().after_match(table, match)
        enter_match(match)

    @staticmethod
    def what_next(table: Table, viewer: Member) -> str:
        link = draw("clubs/ledger_link.html", club_id=table.room.club_id) if table.room.club_id else ""
        return friends_page.rematch(table, viewer) + link


def club_of(table: Table) -> Club | None:
    """Read afresh, since a table outlives a change to its club."""
    return Club.objects.filter(pk=table.room.club_id).first()


def call_of(club: Club) -> tuple[str, str]:
    return club.invitation, _("Rung at %(club)s! Come and take your seat:") % {"club": f"\u2068{club.name}\u2069"}
