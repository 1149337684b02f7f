"""Saying who at a ranked table queued together."""

from collections.abc import Iterable

from django.utils.translation import gettext as _

from games.live.table import Table
from games.models import Participant, Ticket
from games.notices.sending import notify

from .news import FacingAPair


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


def _by_team(names: dict[int, str]) -> list[tuple[str, ...]]:
    return [(names[seat], names[seat + 2]) for seat in (0, 1) if seat in names and seat + 2 in names]
