"""A match from its start to its end. Each function takes a table that is being edited."""

from collections.abc import Sequence
from typing import Any

from django.utils.translation import gettext as _

from accounts.models import User
from courtpiece_site.core.refusals import Refused
from games import rules
from games.models import Ending, Match, Member, Participant, Room, Seat
from games.models.room import new_code
from games.rules.presets import preset_of

from . import master_fallback, pace
from .rounds import open_round
from .statistics import count_calls_and_courts
from .table import Table


def create_room(sitters: Sequence[User | None], **columns: Any) -> Room:
    """A room with these four in its seats, None being the computer."""
    while Room.objects.filter(code=(code := new_code())).exists():
        pass
    room = Room.objects.create(code=code, **columns)
    Seat.objects.bulk_create(Seat(room=room, number=number, user=user) for number, user in enumerate(sitters))
    Member.objects.bulk_create(Member(room=room, user=user) for user in sitters if user)
    return room


def begin_match(table: Table, **columns: Any) -> Match:
    """Fix the seats and rules, and draw the secret. The deal follows once the salts are in."""
    if table.running:
        raise Refused(_("The match has already begun."))
    room = table.room
    caller, takes_salts = table.seat_of(room.host_id), table.mode.deals.shuffled
    match = Match.objects.create(
        room=room,
        kind=room.kind,
        options=room.rules,
        preset=preset_of(rules.Rules.from_dict(room.rules)) or "",
        level=room.level,
        level_changes=[[0, *room.levels]] if room.team_levels else None,
        salts=[None if seat.user_id and takes_salts else "" for seat in table.seats],
        first_caller=None if room.toss or caller is None else caller.number,
        **{"standing_in": master_fallback.needed_at_first(table)} | table.mode.match_columns(table) | columns,
    )
    table.match, table.round, room.match = match, None, match
    for member in (*table.members.values(), *table.former.values()):
        member.browsers = None
    for seat in table.seats:
        hand_seat_to(table, seat, seat.user_id)
    if not (takes_salts or table.mode.waits_for_players):
        deal_first_round(table)
    return match


def hand_seat_to(table: Table, seat: Seat, user_id: int | None) -> None:
    """Give a seat to a person, or to the computer, and keep the running match's participants true."""
    match, before = table.running, seat.participant_id
    seat.user_id, seat.participant = user_id, None
    seat.held_since, seat.timeouts, seat.ready = None, 0, False
    seat.promised_to = None
    if match:
        if before:
            match.participants.filter(pk=before).update(to_seq=match.seq)
            match.reseated = True
        # Somebody who comes back to their seat is still the one participant, and the match is one in their history.
        returning = match.participants.filter(user=user_id, seat=seat.number).first() if user_id else None
        participant = returning or Participant(
            match=match, seat=seat.number, user_id=user_id, is_computer=user_id is None, from_seq=match.seq
        )
        participant.to_seq, participant.ranked = None, table.mode.counts_as_ranked
        participant.by_username = table.mode.shows_usernames
        participant.in_history = table.mode.is_in_history(match)
        participant.namesake = table.person(user_id).namesake if user_id else 1
        participant.save()
        seat.participant = participant
        if (member := table.member_at(seat)) and member.online:
            open_now = member.connections.exclude(browser="").values_list("browser", flat=True)
            member.browsers = sorted({*(member.browsers or ()), *open_now})
        if table.turn is seat:
            restart_clock(table)


def restart_clock(table: Table) -> None:
    match = table.require_match()
    match.turn_began_at = max(match.turn_began_at, table.now)


def add_salt(table: Table, seat: Seat, salt: str) -> None:
    """Only a seat's first salt counts, and only before the first deal."""
    match = table.require_match()
    if table.round is None and match.salts[seat.number] is None:
        match.salts[seat.number] = salt
        if None not in match.salts:
            deal_first_round(table)


def deal_first_round(table: Table) -> None:
    match = table.require_match()
    match.salts = [salt or "" for salt in match.salts]
    deal = table.mode.deals.first(match)
    match.first_caller = deal.standing.caller
    open_round(table, deal)
    match.turn_began_at = table.now + pace.toss(len(match.toss))


def deal_next_round(table: Table) -> None:
    match = table.require_match()
    assert match.current_round and table.round
    open_round(table, table.mode.deals.next(match, rules.settle(match.current_round.opening, table.round.board)))
    match.turn_began_at = table.now + pace.rest(table.room)
    for seat in table.seats:
        seat.ready = False


def end_match(table: Table, ending: Ending, winner: int | None = None) -> None:
    """From here on the secret is public, so the match can never resume."""
    match = table.require_match()
    match.ending, match.winner, match.ended_at = ending, winner, table.now
    match.paused_at = match.deserted_at = None
    master_fallback.settle_level(match)
    # Saved now, since what follows a match reads it from the database.
    for row in filter(None, (match, match.current_round)):
        row.save()
    if winner is not None and not table.mode.deals.one_round:
        to_the_end = match.participants.filter(to_seq=None)
        to_the_end.filter(seat__in=(winner, winner + 2)).update(won=True)
        to_the_end.exclude(seat__in=(winner, winner + 2)).update(won=False)
    elif match.is_drawn:
        match.participants.filter(to_seq=None).update(drawn=True)
    count_calls_and_courts(match)
    table.mode.after_match(table, match)


def close_room(table: Table, ending: Ending, winner: int | None = None) -> None:
    if table.running:
        end_match(table, ending, winner)
    table.room.closed_at = table.now
