"""The queues: joining, being matched, confirming, and sitting down. Every change takes one lock."""

import secrets
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from itertools import product

from django.db import transaction
from django.db.models import Count, F, Q
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.timesince import timeuntil
from django.utils.translation import gettext as _

from accounts.models import Sanction, User
from courtpiece_site.core.limits import QUEUE_JOINS_BY_USER
from courtpiece_site.core.refusals import Forbidden, Refused
from games.live.capacity import require_capacity
from games.live.editing import editing
from games.live.matches import begin_match, create_room
from games.live.registry import sweep
from games.models import Heartbeat, Kind, Notice, Participant, Proposal, Rating, Room, Ticket
from games.models.rating import STARTING_MU
from games.notices.sending import notify, withdraw
from games.rules import partner_of, team_of
from games.rules.presets import RANKED

from . import pairing, policy
from .news import (
    MissedTable,
    PartnerLeft,
    PartnerWaits,
    PartnerWentAlone,
    PlaceLost,
    QueueNews,
    TableLapsed,
    TableLeft,
)
from .pairs import mark_friends, seat_pairs

QUEUED = "queued"
"""In the session, so that a page need not read the queue to know whether to show its strip."""
SILENT_FOR = timedelta(seconds=8)
"""A page asks for news every second. After this it is not being looked at, and is offered no table."""
PLACE_KEPT = timedelta(minutes=1)
PARTNER_WAIT = timedelta(minutes=5)
"""Whoever sends a partner's link has to leave the page to do it."""


@contextmanager
def _queues_locked(joining: User | None = None) -> Iterator[datetime]:
    if joining:
        QUEUE_JOINS_BY_USER.spend(joining.pk)
    with transaction.atomic():
        lock_queues()
        yield timezone.now()


def lock_queues() -> None:
    # Writing a row holds its lock to the end of the transaction.
    Heartbeat.beat("ranked queues", timezone.now())


def ranked_room_of(user: User) -> Room | None:
    ranked = Room.objects.filter(kind=Kind.RANKED, set_aside_at=None)
    return ranked.filter(seats__user=user, match__isnull=False, match__ended_at=None).first()


def bar_on(user: User) -> str | None:
    """Why the user may not queue now."""
    ban = Sanction.in_force(user.pk, Sanction.Kind.QUEUE_BAN)
    if ban is None or ban.until is None:
        return None
    wait = timeuntil(ban.until + timedelta(seconds=59))
    return _("You have left several ranked matches lately, so you can queue again in %(time)s.") % {"time": wait}


def join(user: User, queue: str, *, with_partner: bool = False, avoids_pairs: bool = False) -> None:
    with _queues_locked(user) as now:
        _issue(user, queue=queue, party=secrets.token_urlsafe(9) if with_partner else "")
        Ticket.objects.filter(user=user, party="").update(avoids_pairs=avoids_pairs)
        _advance(now)


def inviter(user: User, party: str) -> Ticket | None:
    """The ticket of whoever sent this partner's link; None if the user is already one of the pair."""
    tickets = list(Ticket.objects.filter(party=party).select_related("user"))
    if any(ticket.user_id == user.pk for ticket in tickets):
        return None
    if len(tickets) != 1:
        raise Refused(_("That partner's link is no longer open. Ask them for a new one."))
    return tickets[0]


def join_partner(user: User, party: str) -> None:
    with _queues_locked(user) as now:
        if (ticket := inviter(user, party)) is None:
            return
        _pair_up(user, ticket, now)


def former_partner(participants: Iterable[Participant], user_id: int) -> User | None:
    """Whom this user queued with, for the match that these played."""
    together = {each.seat: each.user for each in participants if each.queued_together and each.user}
    return next((together.get(partner_of(seat)) for seat, user in together.items() if user.pk == user_id), None)


def join_again(user: User, match_id: str) -> None:
    """Queue with the partner of an earlier match. Whichever of the two asks first waits for the other."""
    played = list(Participant.objects.filter(match=match_id).select_related("user", "match"))
    if (mate := former_partner(played, user.pk)) is None:
        raise Refused(_("That partner's link is no longer open. Ask them for a new one."))
    own = next(each for each in played if each.user_id == user.pk)
    with _queues_locked(user) as now:
        if ticket := Ticket.objects.filter(user=mate, party=_party_of(own)).first():
            if inviter(user, ticket.party):
                _pair_up(user, ticket, now)
        else:
            _issue(user, queue=own.match.queue, party=_party_of(own))
            if not mate.blocked.filter(pk=user.pk).exists():
                notify(mate, PartnerWaits(user.username))


def awaited_partner(ticket: Ticket) -> User | None:
    """The partner of the last match, if this ticket is waiting to queue with them again."""
    last = _last_played(ticket.user)
    if last is None or _party_of(last) != ticket.party or _was_told(ticket, PartnerLeft, PartnerWentAlone):
        return None
    return former_partner(last.match.participants.select_related("user"), ticket.user_id)


def lost_a_table(ticket: Ticket) -> bool:
    """Whether a table that was offered to this ticket has fallen through."""
    return _was_told(ticket, TableLapsed, TableLeft)


def _was_told(ticket: Ticket, *kinds: type[QueueNews]) -> bool:
    """Joining the queue withdraws its earlier news, so whatever is found is about this ticket."""
    return Notice.objects.filter(user=ticket.user_id, event__in=[kind.event for kind in kinds]).exists()


def _last_played(user: User) -> Participant | None:
    return user.participations.filter(ranked=True).order_by("-began_at").first()


def _party_of(player: Participant) -> str:
    """A secret that both partners of a match arrive at."""
    return salted_hmac("games.ranked.party", f"{player.match_id} {team_of(player.seat)}").hexdigest()[:24]


def _pair_up(user: User, waiting: Ticket, now: datetime) -> None:
    _issue(user, queue=waiting.queue, party=waiting.party)
    withdraw(waiting.user_id, QueueNews())
    Ticket.objects.filter(party=waiting.party).update(joined_at=now)
    _advance(now)


def leave(user: User) -> None:
    with _queues_locked() as now:
        if _drop(Q(user=user)):
            withdraw(user.pk, QueueNews())
        _advance(now)


def accept_computers(user: User) -> None:
    with _queues_locked() as now:
        waited = Ticket.objects.filter(user=user, joined_at__lte=now - policy.COMPUTERS_AFTER)
        waited.update(accepts_computers=True, seen_at=now)
        _advance(now)


def accept_pairs(user: User) -> None:
    with _queues_locked() as now:
        Ticket.objects.filter(user=user).update(avoids_pairs=False, seen_at=now)
        _advance(now)


def confirm(user: User, proposal_id: int) -> None:
    with _queues_locked() as now:
        offered = Ticket.objects.filter(user=user, proposal=proposal_id, proposal__expires_at__gt=now)
        offered.update(confirmed=True, seen_at=now)
        _advance(now)


@sweep(every=timedelta(seconds=1))
def advance_queues(now: datetime) -> None:
    if Ticket.objects.exists():
        with _queues_locked() as now:
            _advance(now)


def _issue(user: User, **columns: str) -> None:
    if reason := bar_on(user):
        raise Forbidden(reason)
    if ranked_room_of(user):
        raise Refused(_("You are already in a ranked match. Finish it first."))
    require_capacity()
    if not Ticket.objects.filter(user=user, **columns).update(seen_at=timezone.now()):
        _drop(Q(user=user))
        _tell_partner_left_waiting(Ticket.objects.create(user=user, **columns))
    withdraw(user.pk, QueueNews())


def _tell_partner_left_waiting(ticket: Ticket) -> None:
    last = _last_played(ticket.user)
    if last and last.queued_together and (party := _party_of(last)) != ticket.party:
        for mate_id in Ticket.objects.filter(party=party).values_list("user", flat=True):
            notify(mate_id, PartnerWentAlone(ticket.user.username))


def _drop(which: Q, tell_the_table: type[QueueNews] = TableLeft) -> list[Ticket]:
    """Take tickets out, and return them. Whoever was to sit with them is told, and keeps the place that they had."""
    if not (dropped := list(Ticket.objects.filter(which).select_related("user"))):
        return []
    proposals = [ticket.proposal_id for ticket in dropped if ticket.proposal_id]
    Ticket.objects.filter(pk__in=[ticket.pk for ticket in dropped]).delete()
    for user_id in Ticket.objects.filter(proposal__in=proposals).values_list("user", flat=True):
        notify(user_id, tell_the_table())
    for gone in (ticket for ticket in dropped if ticket.party):
        Notice.objects.filter(event=PartnerWaits.event, detail=gone.user.username).delete()
        for mate_id in Ticket.objects.filter(party=gone.party).values_list("user", flat=True):
            notify(mate_id, PartnerLeft(gone.user.username))
    _dissolve(proposals)
    return dropped


def _dissolve(proposal_ids: list[int]) -> None:
    if proposal_ids:
        Ticket.objects.filter(proposal__in=proposal_ids).update(proposal=None, seat=None, confirmed=False)
        Proposal.objects.filter(pk__in=proposal_ids).delete()


def _advance(now: datetime) -> None:
    pairs = Ticket.objects.values("party").annotate(size=Count("pk")).filter(size=2).values("party")
    searching = Q(party="") | Q(party__in=pairs, seen_at__gte=F("joined_at"))
    silent = searching & Q(seen_at__lt=now - PLACE_KEPT) | Q(seen_at__lt=now - PARTNER_WAIT)
    for gone in _drop(silent | Q(confirmed=False, proposal__expires_at__lte=now), TableLapsed):
        notify(gone.user_id, MissedTable() if gone.proposal_id else PlaceLost())
    _propose(now)
    counted = Proposal.objects.annotate(unconfirmed=Count("tickets", filter=Q(tickets__confirmed=False)))
    for proposal in counted.filter(unconfirmed=0):
        _sit_down(proposal)


def _propose(now: datetime) -> None:
    free = list(Ticket.objects.filter(proposal=None, seen_at__gte=now - SILENT_FOR))
    if len(free) < 4 and not any(ticket.accepts_computers for ticket in free):
        return
    ids = [ticket.user_id for ticket in free]
    ratings = {(r.user_id, r.queue): r.mu for r in Rating.objects.filter(user__in=ids)}
    blocks = User.blocked.through.objects.filter(from_user__in=ids, to_user__in=ids)
    blocked = set(blocks.values_list("from_user", "to_user"))
    parties = defaultdict(list)
    for ticket in free:
        parties[ticket.party or ticket.user_id].append(ticket)

    for queue in RANKED:
        entries = [
            pairing.Entry(
                {ticket.user_id: ratings.get((ticket.user_id, queue), STARTING_MU) for ticket in party},
                waited=(now - min(ticket.joined_at for ticket in party)).total_seconds(),
                accepts_computers=any(ticket.accepts_computers for ticket in party),
                avoids_pairs=party[0].avoids_pairs,
            )
            for party in parties.values()
            if party[0].queue == queue and len(party) == (2 if party[0].party else 1)
        ]
        coming = any(party[0].queue == queue and party[0].party and len(party) == 1 for party in parties.values())
        computer = policy.COMPUTER_RATINGS[policy.COMPUTER_LEVEL]
        for seating in pairing.tables(entries, blocked, computer, pair_coming=coming):
            rated = not _have_met_too_often(seating, now)
            proposal = Proposal.objects.create(queue=queue, rated=rated, expires_at=now + policy.CONFIRM_WITHIN)
            # Somebody alone with three computers has just said yes.
            alone = seating.count(None) == 3
            for seat, user_id in enumerate(seating):
                if user_id:
                    Ticket.objects.filter(user=user_id).update(proposal=proposal, seat=seat, confirmed=alone)


def _have_met_too_often(seating: pairing.Seating, now: datetime) -> bool:
    lately = Participant.objects.filter(
        user__in=[user for user in seating if user], match__rated=True, began_at__gt=now - timedelta(days=1)
    )
    teams: dict[str, tuple[list[int], list[int]]] = defaultdict(lambda: ([], []))
    for match_id, user_id, seat in lately.values_list("match", "user", "seat"):
        teams[match_id][seat % 2].append(user_id)
    meetings: Counter[frozenset[int | None]] = Counter(
        frozenset(pair) for sides in teams.values() for pair in product(*sides)
    )
    return any(meetings[frozenset(pair)] >= policy.MEETINGS_A_DAY for pair in product(seating[::2], seating[1::2]))


def _sit_down(proposal: Proposal) -> None:
    tickets = {ticket.seat: ticket for ticket in proposal.tickets.select_related("user")}
    if tickets:
        sitters = [tickets[seat].user if seat in tickets else None for seat in range(4)]
        columns = {"toss": True, "level": policy.COMPUTER_LEVEL, "clock": policy.CLOCK}
        room = create_room(sitters, kind=Kind.RANKED, rules=RANKED[proposal.queue].to_dict(), **columns)
        with editing(room.pk) as table:
            begin_match(table, queue=proposal.queue, rated=proposal.rated)
            seat_pairs(table, list(tickets.values()))
            mark_friends(table)
        proposal.tickets.all().delete()
        for ticket in tickets.values():
            withdraw(ticket.user_id, QueueNews())
    proposal.delete()
