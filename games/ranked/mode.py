"""A ranked table. The queue seats it, nobody else comes in, and there is no leaving it but by being absent."""

from datetime import datetime

from django.utils.translation import gettext as _

from games.display.drawing import draw
from games.live import pace
from games.live.modes import RoomMode, room_mode
from games.live.publishing import once_per_table
from games.live.scenes import lineup_of
from games.live.table import Phase, Table
from games.models import Kind, Match, Member, RatingChange
from games.notices.sending import withdraw
from games.room_base.seating import send_out
from games.rules import partner_of

from . import absence
from .news import PartnerPlaysOn
from .pairs import friends_opposed, pairs_playing
from .queueing import former_partner
from .resigning import offers_to_resign, resigns_alone
from .results import settle_ranked_match
from .stakes import stakes_of


@room_mode
class Ranked(RoomMode):
    kind, label = Kind.RANKED, Kind.RANKED.label
    has_chat = can_report = has_clocks = shows_absence = True
    can_resign = shows_usernames = counts_as_ranked = True

    forfeit = staticmethod(absence.mark_leaver)
    after_change = staticmethod(absence.count_absence)
    after_outage = staticmethod(absence.forgive_absence)
    timers = staticmethod(absence.leaver_timers)

    def after_match(self, table: Table, match: Match) -> None:
        settle_ranked_match(table, match)
        for seat in table.player_seats:
            withdraw(seat.user_id or 0, PartnerPlaysOn(table.room))

    def chat_closed(self, table: Table) -> str | None:
        if table.phase in (Phase.CALLING, Phase.PLAYING):
            return _("At a ranked table, talk opens between rounds, since any phrase could be a code.")
        return None

    def salts_due(self, table: Table, match: Match, online: list[bool]) -> datetime | None:
        return max(super().salts_due(table, match, online) or match.began_at, match.began_at + pace.ARRIVAL_WAIT)

    def expel(self, table: Table, member: Member) -> None:
        if table.running:
            send_out(table, member)

    def menu(self, table: Table, viewer: Member) -> str:
        if table.match is None or (seat := table.seat_of(viewer.user_id)) is None:
            return ""
        return draw(
            "ranked/menu.html",
            running=bool(table.running),
            rated=table.match.rated,
            pairs=tuple(pairs_playing(lineup_of(table).participants)),
            friends=tuple(friends_opposed(lineup_of(table).participants)),
            computers=lineup_of(table).began_with_computers,
            alone=resigns_alone(table, seat),
            offered=offers_to_resign(table, seat) and not resigns_alone(table, seat),
            stakes=stakes_of(table, seat),
            accounts=tuple(m.user.username for m in table.members.values() if m is not viewer),
        )

    def requests(self, table: Table, viewer: Member) -> str:
        if (seat := table.seat_of(viewer.user_id)) is None:
            return ""
        return draw(
            "ranked/resigning.html",
            asked=offers_to_resign(table, table.seats[partner_of(seat.number)]),
            offered=offers_to_resign(table, seat) and not resigns_alone(table, seat),
            stakes=stakes_of(table, seat),
        )

    def under_result(self, table: Table, viewer: Member) -> str:
        return draw("ranked/changes.html", cache=False, changes=_rating_changes(table), you=viewer.user_id)

    def what_next(self, table: Table, viewer: Member) -> str:
        if table.match is None or not table.seat_of(viewer.user_id):
            return ""
        mate = former_partner(lineup_of(table).participants, viewer.user_id)
        return draw("ranked/again.html", queue=table.match.queue, match_id=table.match.pk, mate=mate and mate.username)


@once_per_table
def _rating_changes(table: Table) -> list[RatingChange]:
    return list(RatingChange.objects.filter(match=table.match).select_related("rating__user").order_by("pk"))
