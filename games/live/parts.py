"""The parts of a live table's page that every kind of room has."""

from collections.abc import Callable
from html import escape

from django.urls import reverse
from django.utils.translation import gettext as _

from games.display import played_out, scoreboard
from games.display.commentary import has_fresh_news, last_play
from games.display.drawing import draw, sentence
from games.display.scene import Scene
from games.display.table import ELEMENTS, draw_move, draw_table
from games.models import Ending, Member, Seat
from games.rules import settle

from . import pace
from .clocks import clock_ends
from .edit import Change
from .registry import part
from .scenes import scene_for, seat_played
from .table import Phase, Table


def _cloth(table: Table, viewer: Member, draw_scene: Callable[[Scene], dict[str, str]] = draw_move) -> dict[str, str]:
    seat = seat_played(table, viewer.user_id)
    scene = scene_for(table, seat)
    drawn = draw_scene(scene) | {"state": _state(table, seat, scene)}
    if (interruption := _interruption(table, seat)) is not None:
        drawn["status"] = interruption
    drawn["return"] = draw("live/back.html") if seat and seat.held_since and table.running else ""
    return drawn


@part(*ELEMENTS, "state", "return", on=Change.MOVE | Change.ROUND, after_a_move=_cloth)
def cloth_part(table: Table, viewer: Member) -> dict[str, str]:
    return _cloth(table, viewer, draw_table)


@part("heading")
def heading_part(table: Table, viewer: Member) -> dict[str, str]:
    return {"heading": escape(table.mode.title(table.match))} if table.match and table.mode.deals.one_round else {}


@part("menu", "asks", "lobby", on=Change.ROUND)
def room_part(table: Table, viewer: Member) -> dict[str, str]:
    mode = table.mode
    drawn = {"menu": mode.menu(table, viewer), "asks": mode.requests(table, viewer)}
    return drawn | {"lobby": mode.lobby(table, viewer)} if mode.has_host else drawn


@part("result", "details", on=Change.ROUND)
def scoreboard_part(table: Table, viewer: Member) -> dict[str, str]:
    match = table.match
    if match is None or table.phase not in (Phase.ROUND_OVER, Phase.MATCH_OVER):
        return {"result": "", "details": ""}
    seat = seat_played(table, viewer.user_id)
    scene = scene_for(table, seat)
    row, board = match.current_round, scene.view.board
    result = settle(row.opening, board) if row and board.ending else None
    url, one_round = reverse("scores", args=[table.room.code]), table.mode.deals.one_round
    details = draw("live/details.html", url=url, seq=match.seq, one_round=one_round)
    if table.phase == Phase.ROUND_OVER:
        assert result
        return {"result": scoreboard.round_result(scene, result), "details": details}
    note = "" if match.ending == Ending.FINISHED else scoreboard.ending_of(match, scene)
    if one_round:
        verdict = scoreboard.single_result(scene, result, note)
    else:
        verdict = scoreboard.match_result(scene, match.winner, result, note, played=seat is not None)
    return {"result": verdict + table.mode.under_result(table, viewer), "details": details}


@part("playout", on=Change.ROUND)
def played_out_part(table: Table, viewer: Member) -> dict[str, str]:
    row = table.match.current_round if table.match else None
    if row is None or not row.played_out:
        return {"playout": ""}
    return {"playout": played_out.on_the_scoreboard(row, scene_for(table, seat_played(table, viewer.user_id)))}


@part("next", on=Change.ROUND | Change.READY)
def next_part(table: Table, viewer: Member) -> dict[str, str]:
    if table.match and table.phase == Phase.MATCH_OVER:
        deals = table.mode.deals
        links = (
            ""
            if deals.one_round
            else draw(
                "live/afterwards.html",
                match_id=table.match.pk,
                shuffled=deals.shuffled,
                with_people=table.mode.can_report and len(table.members) > 1,
            )
        )
        return {"next": links + table.mode.what_next(table, viewer)}
    if table.phase != Phase.ROUND_OVER:
        return {"next": ""}
    seat, until = table.seat_of(viewer.user_id), clock_ends(table)
    ready, ends = bool(seat and seat.ready), int(until.timestamp() * 1000) if until else 0
    return {"next": draw("live/continue.html", seated=seat is not None, ready=ready, until=ends)}


def _interruption(table: Table, seat: Seat | None) -> str | None:
    """What the status line says when it is not simply somebody's turn."""
    match = table.running
    if match is None:
        return ""
    if match.paused_at:
        return sentence(_("Paused for tea"))
    if seat and seat.held_since:
        return sentence(_("Paused until you are back") if match.deserted_at else _("The computer is playing for you"))
    if match.deserted_at:
        return sentence(_("Paused until a player returns"))
    return sentence(_("Shuffling…")) if table.round is None else None


def _state(table: Table, seat: Seat | None, scene: Scene) -> str:
    match = table.match
    awaited = match and seat and table.running and match.salts[seat.number] is None
    facts = {
        "match": match.pk if match else "",
        "seq": match.seq if match else 0,
        "phase": table.phase.value,
        "round": table.deal,
        "seat": seat.number if seat else "",
        "rest": int(pace.rest(table.room).total_seconds() * 1000),
        "now": int(table.now.timestamp() * 1000) if scene.clock or clock_ends(table) else None,
        "mine": "" if scene.legal else None,
        "wants-salt": "" if awaited else None,
        "quiet": "" if table.mode.chat_closed(table) else None,
        "say": escape(last_play(scene)),
        "news": "" if table.round and has_fresh_news(scene) else None,
    }
    # Data for the page's script, different for each viewer and move, so not worth a template's cost.
    attributes = [f' data-{name}="{value}"' for name, value in facts.items() if value is not None]
    return f"<i{''.join(attributes)}></i>"
