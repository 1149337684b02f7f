"""A match from its start to its end. Each function takes a table that is being edited."""

from collections.abc import Sequence
from typing import Any

from django.utils.translation import gettext as _

from accounts.models import User
from courtpiece_site.refusals import Refused
from games import rules
from games.models import Ending, Kind, Match, Member, Participant, Room, Round, Seat
from games.models.room import new_code
from games.rules.presets import preset_of
from games.rules.shuffle import toss

from . import pace
from .signals import match_ended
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
    caller = table.seat_of(room.host_id)
    match = Match.objects.create(
        room=room,
        kind=room.kind,
        options=room.rules,
        preset=preset_of(rules.Rules.from_dict(room.rules)) or "",
        level=room.level,
        salts=[None if seat.user_id else "" for seat in table.seats],
        first_caller=None if room.toss or caller is None else caller.number,
        **columns,
    )
    table.match, table.round, room.match = match, None, match
    for seat in table.seats:
        hand_seat_to(table, seat, seat.user_id)
    return match


def hand_seat_to(table: Table, seat: Seat, user_id: int | None) -> None:
    """Give a seat to a person, or to the computer, and keep the running match's participants true."""
    match, before = table.running, seat.participant_id
    # Players and watchers read different talk.
    table.talk_changed = True
    seat.user_id, seat.participant = user_id, None
    seat.held_since, seat.timeouts, seat.ready = None, 0, False
    if match:
        if before:
            match.participants.filter(pk=before).update(to_seq=match.seq)
            match.reseated = True
            match.save(update_fields=["reseated"])
        # Somebody who comes back to their seat is still the one participant, and the match is one in their history.
        returning = match.participants.filter(user=user_id, seat=seat.number).first() if user_id else None
        seat.participant = returning or Participant(
            match=match, seat=seat.number, user_id=user_id, is_computer=user_id is None, from_seq=match.seq
        )
        seat.participant.to_seq, seat.participant.ranked = None, match.kind == Kind.RANKED
        seat.participant.namesake = table.person(user_id).namesake if user_id else 1
        seat.participant.save()
        if table.turn is seat:
            restart_clock(table)
    seat.save()


def restart_clock(table: Table) -> None:
    match = table.require_match()
    match.turn_began_at = max(match.turn_began_at, table.now)
    match.save(update_fields=["turn_began_at"])


def add_salt(table: Table, seat: Seat, salt: str) -> None:
    """Only a seat's first salt counts, and only before the first deal."""
    match = table.require_match()
    if table.round is None and match.salts[seat.number] is None:
        match.salts[seat.number] = salt
        table.save_later(match, ["salts"])
        if None not in match.salts:
            deal_first_round(table)


def deal_first_round(table: Table) -> None:
    match = table.require_match()
    match.salts = [salt or "" for salt in match.salts]
    if match.first_caller is None:
        match.toss, match.first_caller = toss(match.shuffler().deck)
        match.shuffles = len(match.toss)
    match.save()
    _deal(table, 1, rules.Standing(match.first_caller))


def deal_next_round(table: Table) -> None:
    last = table.require_match().current_round
    assert last and table.round
    _deal(table, last.number + 1, rules.settle(last.opening, table.round.board).standing)
    for seat in table.seats:
        seat.ready = False
        table.save_later(seat, ["ready"])


def _deal(table: Table, number: int, standing: rules.Standing) -> None:
    match = table.require_match()
    deck = match.next_deck()
    row = Round.opening_at(standing, match=match, number=number, opening_seq=match.seq + 1, decks=[" ".join(deck)])
    row.save()
    match.current_round = row
    table.round = rules.Round.start(match.rules, standing.caller, deck)
    match.seq += 1
    match.turn_began_at = table.now + (pace.toss(len(match.toss)) if number == 1 else pace.rest(table.room))
    table.save_later(match, ["shuffles", "current_round", "seq", "turn_began_at"])


def end_match(table: Table, ending: Ending, winner: int | None = None) -> None:
    """From here on the secret is public, so the match can never resume."""
    match = table.require_match()
    match.ending, match.winner, match.ended_at = ending, winner, table.now
    match.paused_at = match.deserted_at = None
    match.save()
    # Those who hear of the end read its last round from the database.
    table.save_now()
    if winner is not None:
        to_the_end = match.participants.filter(to_seq=None)
        to_the_end.filter(seat__in=(winner, winner + 2)).update(won=True)
        to_the_end.exclude(seat__in=(winner, winner + 2)).update(won=False)
    match_ended.send(Table, table=table)


def close_room(table: Table, ending: Ending, winner: int | None = None) -> None:
    if table.running:
        end_match(table, ending, winner)
    table.room.closed_at = table.now
