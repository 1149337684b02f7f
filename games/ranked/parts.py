"""The parts of the page that only a ranked table has."""

from games.display.drawing import draw
from games.live.registry import surrounding_parts
from games.live.table import Phase, Table
from games.models import Kind, Member
from games.rules import partner_of

from .fair_play import offers_to_resign, resigns_alone
from .queueing import former_partner


@surrounding_parts
def ranked_parts(table: Table, viewer: Member) -> dict[str, str]:
    match, seat = table.match, table.seat_of(viewer.user_id)
    if table.room.kind != Kind.RANKED or match is None or seat is None:
        return {}
    partner = table.seats[partner_of(seat.number)]
    drawn: dict[str, str] = {
        "menu": draw(
            "ranked/menu.html",
            running=bool(table.running),
            rated=match.rated,
            computers=table.lineup().began_with_computers,
            alone=resigns_alone(table, seat),
            offered=offers_to_resign(table, seat) and not resigns_alone(table, seat),
            accounts=tuple(m.user.username for m in table.members.values() if m is not viewer),
        ),
        "asks": draw("ranked/resigning.html") if offers_to_resign(table, partner) else "",
    }
    if table.phase == Phase.MATCH_OVER:
        if "changes" not in table.memo:
            table.memo["changes"] = list(match.rating_changes.select_related("rating__user").order_by("pk"))
        drawn["result"] = draw("ranked/changes.html", cache=False, changes=table.memo["changes"], you=viewer.user_id)
        mate = former_partner(table.lineup().participants, viewer.user_id)
        drawn["next"] = draw("ranked/again.html", queue=match.queue, match_id=match.pk, mate=mate and mate.username)
    return drawn
