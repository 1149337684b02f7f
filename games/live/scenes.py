"""A live table as the scene that one seat sees."""

from dataclasses import replace

from games.display.lineup import Lineup
from games.display.scene import Clock, Player, Scene
from games.display.wording import current_wording
from games.models import Seat
from games.rules import Board, SeatView, team_of

from .clocks import clock_ends, turn_seconds
from .master_fallback import level_playing
from .publishing import once_per_table
from .table import Phase, Table


def scene_for(table: Table, seat: Seat | None) -> Scene:
    """The table as seen from `seat`, or by a watcher. It is built from that seat's view alone."""
    match, number = table.match, seat.number if seat else None
    score = match.score if match else (0, 0)
    view = table.round.view(number, score, table.deal) if table.round else SeatView(Board(table.rules, 0), number)
    first_round = match and match.current_round and match.current_round.number == 1
    until = clock_ends(table) if table.turn else None
    return Scene(
        view=view,
        players=_players(table, current_wording()),
        you=number,
        dealt=table.round is not None,
        in_play=table.turn is not None and not table.halted,
        may_act=bool(seat and not seat.held_since),
        toss=tuple(map(tuple, match.toss)) if match and first_round else (),
        clock=Clock(until.timestamp(), turn_seconds(table)) if until else None,
        earlier=_earlier(table),
    )


def seat_played(table: Table, user_id: int | None) -> Seat | None:
    """The seat from which this user sees the match on the table. Once it is over, the one that they played."""
    if table.phase != Phase.MATCH_OVER:
        return table.seat_of(user_id)
    played = (each.seat for each in lineup_of(table).credited if user_id and each.user_id == user_id)
    return next((table.seats[number] for number in played), None)


def player_at(table: Table, seat: Seat) -> Player:
    if member := table.member_at(seat):
        held = bool(seat.held_since and table.running)
        offline = table.mode.shows_absence and not member.online
        two_browsers = bool(table.running and table.mode.can_report and len(member.browsers or ()) > 1)
        return replace(table.person(member.user_id), held=held, offline=offline, two_browsers=two_browsers)
    level = level_playing(table.match, seat.number) if table.match else table.room.levels[team_of(seat.number)]
    return Player.computer(seat.number, level)


@once_per_table
def lineup_of(table: Table) -> Lineup:
    assert table.match
    return Lineup.of(table.match)


@once_per_table
def _players(table: Table, wording: object) -> tuple[Player, ...]:
    return tuple(_credited_player(table, seat) for seat in table.seats)


def _credited_player(table: Table, seat: Seat) -> Player:
    """Whose cards and result these are, which after a change of seats need not be whoever sits there now."""
    if table.match is None or (table.running and not table.match.reseated):
        return player_at(table, seat)
    credited = lineup_of(table).credited[seat.number]
    if credited.pk == seat.participant_id:
        return player_at(table, seat)
    return replace(lineup_of(table).player(credited), held=bool(table.running))


def _earlier(table: Table) -> tuple[tuple[int, int, Player], ...]:
    match = table.match
    if not (match and match.reseated and match.current_round and table.round):
        return ()
    lineup = lineup_of(table)
    return lineup.earlier(match.current_round.opening_seq, len(table.round.board.actions), lineup.credited)
