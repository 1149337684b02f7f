"""Saying who at a ranked table queued together, and which opponents are friends."""

from collections.abc import Iterable

from django.utils.translation import gettext as _

from games.live.table import Table
from games.models import Friendship, Participant, Ticket
from games.notices.sending import notify, notify_everyone

from .news import FacingAPair, FriendsOpposed


def pairs_offered(tickets: Iterable[Ticket]) -> list[tuple[str, ...]]:
    """Of the tickets of one proposal."""
    return _by_team({ticket.seat or 0: ticket.user.username for ticket in tickets if ticket.party})


def pairs_playing(participants: Iterable[Participant]) -> list[tuple[str, ...]]:
    together = (each for each in participants if each.queued_together)
    return _by_team({each.seat: each.user.username if each.user else _("Deleted player") for each in together})


def seat_pairs(table: Table, tickets: list[Ticket]) -> None:
    """Records who came as a pair to a match that has just begun, and tells their opponents."""
    together = [ticket.user_id for ticket in tickets if ticket.party]
    table.require_match().participants.filter(user__in=together).update(queued_together=True)
    for ticket in tickets:
        for names in pairs_offered(other for other in tickets if ((other.seat or 0) - (ticket.seat or 0)) % 2):
            notify(ticket.user_id, FacingAPair(table.room, names))


def mark_friends(table: Table) -> None:
    """In a match that has just begun. Friends on opposite sides could help each other, so everybody is told."""
    seats = {seat.user_id: seat.number for seat in table.player_seats if seat.user_id}
    made = Friendship.among(seats).filter(state=Friendship.State.FRIENDS).values_list("asker", "asked")
    across = [{seats[one], seats[other]} for one, other in made if (seats[one] - seats[other]) % 2]
    participants = list(table.require_match().participants.select_related("user")) if across else []
    for each in participants:
        opponents = (seat for pair in across if each.seat in pair for seat in pair - {each.seat})
        each.friends_against = sorted(opponents) or None
        each.save(update_fields=["friends_against"])
    if names := friends_opposed(participants):
        notify_everyone(FriendsOpposed(table.room, tuple(names)), table)


def friends_opposed(participants: Iterable[Participant]) -> list[tuple[str, str]]:
    marked = {each.seat: each for each in participants if each.friends_against}
    names = {seat: each.user.username if each.user else _("Deleted player") for seat, each in marked.items()}
    return [
        (names[seat], names[other])
        for seat in sorted(marked)
        for other in marked[seat].friends_against or ()
        if seat < other
    ]


def _by_team(names: dict[int, str]) -> list[tuple[str, ...]]:
    return [(names[seat], names[seat + 2]) for seat in (0, 1) if seat in names and seat + 2 in names]
