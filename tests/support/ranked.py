from django.utils import timezone

from games.live.editing import editing
from games.live.matches import deal_first_round, end_match
from games.models import Ending, Rating, Ticket
from games.ranked import queueing
from tests.support.tables import account, come_online, look


def accounts(count, prefix="player"):
    return [account(f"{prefix}{number}") for number in range(count)]


def confirm_all():
    for ticket in Ticket.objects.exclude(proposal=None):
        queueing.confirm(ticket.user, ticket.proposal_id)


def keep_asking(clock, seconds, *users):
    """Let time pass with these users' pages open."""
    for _second in range(seconds):
        clock.shift(1)
        Ticket.objects.filter(user__in=users).update(seen_at=timezone.now())
        queueing.advance_queues(timezone.now())


def ranked_room(users, queue="classic"):
    """The room that these four get by queueing, with everyone present and the cards dealt."""
    for user in users:
        if not Ticket.objects.filter(user=user).exists():
            queueing.join(user, queue)
    confirm_all()
    room = queueing.ranked_room_of(users[0])
    come_online(room, *users)
    with editing(room.pk) as table:
        deal_first_round(table)
    return room


def in_seat_order(room):
    return [seat.user for seat in look(room).seats]


def finish(room, winner):
    with editing(room.pk) as table:
        end_match(table, Ending.FINISHED, winner)


def shown(user, queue="classic"):
    return (Rating.objects.filter(user=user, queue=queue).first() or Rating()).shown
