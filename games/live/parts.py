"""The parts of a live table's page that every kind of room has."""

from dataclasses import replace
from html import escape

from django.urls import reverse
from django.utils.translation import gettext as _

from games.display import scoreboard
from games.display.cards import card_names
from games.display.commentary import announcement
from games.display.drawing import draw, sentence
from games.display.rules_text import describe, rules_title
from games.display.scene import Clock, Player, Scene
from games.display.table import draw_move, draw_standing, draw_trick
from games.display.voice import current_voice
from games.models import Ending, Kind, Member, Seat
from games.rules import Board, SeatView, settle

from . import pace
from .clocks import clock_ends, turn_seconds
from .registry import parts, surrounding_parts
from .table import Phase, Table


def player_at(table: Table, seat: Seat) -> Player:
    if member := table.member_at(seat):
        held = bool(seat.held_since and table.running)
        offline = not member.online and table.room.kind != Kind.SOLO
        return replace(table.person(member.user_id), held=held, offline=offline)
    return Player.computer(seat.number, table.match.level if table.match else table.room.level)


def _players(table: Table) -> tuple[Player, ...]:
    if (key := f"players {current_voice()}") not in table.memo:
        table.memo[key] = tuple(_player_on_the_cloth(table, seat) for seat in table.seats)
    players: tuple[Player, ...] = table.memo[key]
    return players


def _player_on_the_cloth(table: Table, seat: Seat) -> Player:
    """Whose cards and result these are, which after a change of seats need not be whoever sits there now."""
    if table.match is None or (table.running and not table.match.reseated):
        return player_at(table, seat)
    credited = table.lineup().credited[seat.number]
    if credited.pk == seat.participant_id:
        return player_at(table, seat)
    return replace(table.lineup().player(credited), held=bool(table.running))


def seat_played(table: Table, user_id: int | None) -> Seat | None:
    """The seat from which this user sees the match on the table. Once it is over, the one that they played."""
    if table.phase != Phase.MATCH_OVER:
        return table.seat_of(user_id)
    return next(
        (table.seats[each.seat] for each in table.lineup().credited if user_id and each.user_id == user_id), None
    )


def _earlier(table: Table) -> tuple[tuple[int, int, Player], ...]:
    match = table.match
    if not (match and match.reseated and match.current_round and table.round):
        return ()
    lineup = table.lineup()
    return lineup.earlier(match.current_round.opening_seq, len(table.round.board.actions), lineup.credited)


def scene_for(table: Table, seat: Seat | None) -> Scene:
    """The table as seen from `seat`, or by a spectator. It is built from that seat's view alone."""
    match, number = table.match, seat.number if seat else None
    score = match.score if match else (0, 0)
    view = table.round.view(number, score) if table.round else SeatView(Board(table.rules, 0), number)
    first_round = match and match.current_round and match.current_round.number == 1
    until = clock_ends(table) if table.turn else None
    return Scene(
        view=view,
        players=_players(table),
        you=number,
        dealt=table.round is not None,
        in_play=table.turn is not None and not table.halted,
        may_act=bool(seat and not seat.held_since),
        toss=tuple(map(tuple, match.toss)) if match and first_round else (),
        clock=Clock(until.timestamp(), turn_seconds(table)) if until else None,
        earlier=_earlier(table),
    )


@parts
def table_parts(table: Table, viewer: Member) -> dict[str, str]:
    seat = seat_played(table, viewer.user_id)
    scene = scene_for(table, seat)
    drawn = draw_move(scene) if table.only_a_move else draw_standing(scene) | draw_trick(scene)
    drawn["state"] = _state(table, seat, scene)
    if (interruption := _interruption(table, seat)) is not None:
        drawn["status"] = interruption
    if seat and seat.held_since and table.running:
        drawn["offer"] = draw("live/back.html")
    return drawn


@surrounding_parts
def about_and_scoreboard(table: Table, viewer: Member) -> dict[str, str]:
    return _scoreboard(table, seat_played(table, viewer.user_id)) | {"about": _about(table), "names": card_names()}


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
        "round": match.current_round.number if match and match.current_round else 0,
        "seat": seat.number if seat else "",
        "rest": int(pace.rest(table.room).total_seconds() * 1000),
        "now": int(table.now.timestamp() * 1000) if scene.clock or clock_ends(table) else None,
        "mine": "" if scene.legal else None,
        "wants-salt": "" if awaited else None,
        "say": escape(announcement(scene)) if table.round else "",
    }
    # Data for the page's script, different for each viewer and move, so not worth a template's cost.
    attributes = [f' data-{name}="{value}"' for name, value in facts.items() if value is not None]
    return f"<i{''.join(attributes)}></i>"


def _about(table: Table) -> str:
    match = table.match
    return draw(
        "live/about.html",
        title=rules_title(table.rules),
        lines=describe(table.rules),
        clock=table.room.clock,
        commitment=match.commitment if match else "",
    )


def _scoreboard(table: Table, seat: Seat | None) -> dict[str, str]:
    match = table.match
    if match is None or table.phase not in (Phase.ROUND_OVER, Phase.MATCH_OVER):
        return {"result": "", "details": "", "next": ""}
    scene = scene_for(table, seat)
    row, board = match.current_round, scene.view.board
    result = settle(row.opening, board) if row and board.ending else None
    details = draw("live/details.html", url=reverse("scores", args=[table.room.code]), seq=match.seq)
    if table.phase == Phase.ROUND_OVER:
        assert result
        until = clock_ends(table)
        waiting = draw(
            "live/continue.html",
            seated=seat is not None,
            ready=bool(seat and seat.ready),
            until=int(until.timestamp() * 1000) if until else 0,
        )
        return {"result": scoreboard.round_result(scene, result), "details": details, "next": waiting}
    note = "" if match.ending == Ending.FINISHED else match.get_ending_display()
    return {
        "result": scoreboard.match_result(scene, match.winner, result, note, played=seat is not None),
        "details": details,
        "next": draw("live/afterwards.html", match_id=match.pk),
    }
