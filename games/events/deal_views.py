"""What every table did with one shared deal."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from courtpiece_site.core.refusals import Forbidden
from games.display.cards import suit_html
from games.display.scoreboard import outcome_name
from games.models import Event, Round
from games.pairing.standings import share_of
from games.rules import Outcome
from games.rules.shuffle import commitment

from .access import Right, event_view
from .board import board_of

PLAIN = (Outcome.WIN, Outcome.DEFENCE)


@require_safe
@event_view(Right.FOLLOW)
def deal_page(request: HttpRequest, event: Event, number: int, deal: int) -> HttpResponse:
    board = board_of(event)
    round = next((each for each in board.sheet.rounds if each.number == number), None)
    if round is None or not event.shared_deals or not 1 <= deal <= board.rules.deals:
        raise Http404
    if board.sheet.is_secret(round):
        raise Forbidden(_("Other tables are still playing these deals. They can be seen when the round is over."))
    lines = [each for each in board.lines(round) if each.score and any(each.fixture.deals[deal - 1 : deal])]
    leads = [tuple(each.fixture.deals[deal - 1]) for each in lines]
    played = Round.objects.filter(match__fixture__round=round, number=deal).defer("decks", "review")
    rows = {row.match_id: row for row in played}
    tables = [
        {
            "line": line,
            "row": row,
            "trump": suit_html(row.trump) if row.trump else "",
            "outcome": "" if row.outcome in PLAIN else outcome_name(row.outcome, row.seven_in_a_row, board.rules),
            "sides": [
                (line.sides[side], row.taken[side], row.points * (row.winner == side), f"{float(share):.0%}")
                for side, share in enumerate((share_of(lead, leads), 1 - share_of(lead, leads)))
            ],
        }
        for line, lead in zip(lines, leads, strict=True)
        if (row := rows.get(line.fixture.match_id or ""))
    ]
    context = {"event": event, "round": round, "deal": deal, "deals": range(1, board.rules.deals + 1), "tables": tables}
    return render(request, "events/deal.html", context | {"commitment": commitment(bytes.fromhex(round.secret))})
