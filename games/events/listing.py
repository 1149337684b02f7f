"""Which tournaments other pages list."""

from collections import defaultdict
from dataclasses import dataclass

from django.db.models import Q, QuerySet
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from accounts.models import User
from games.display.drawing import isolated, joined
from games.models import Club, ClubPlayer, Event, EventPlayer, Organiser

from .sheet import State

LISTED = 20


@dataclass(frozen=True)
class Title:
    event: Event
    winners: SafeString
    is_linked: bool = True


def own_events(user: User) -> QuerySet[Event]:
    """Those that they are in or organise, and those of their clubs."""
    entered = EventPlayer.objects.filter(user=user).exclude(state=State.REMOVED).values("event")
    organised = Organiser.objects.filter(user=user).values("event")
    clubs = ClubPlayer.objects.filter(user=user, state=ClubPlayer.State.MEMBER).values("club")
    ids = entered.order_by().union(organised.order_by(), Event.objects.filter(club__in=clubs).values("pk"))
    return Event.objects.filter(pk__in=ids)


def unfinished(events: QuerySet[Event]) -> list[Event]:
    return list(events.filter(ended_at=None).order_by("-changed_at")[:LISTED])


def titles_in(events: QuerySet[Event], most: int = LISTED) -> list[Title]:
    """The latest first."""
    ended = list(events.exclude(ended_at=None).filter(called_off=False).order_by("-ended_at")[:most])
    winners = defaultdict(list)
    for player in EventPlayer.objects.filter(event__in=ended, has_title=True).select_related("user"):
        winners[player.event_id].append(isolated(player.name))
    return [Title(event, joined(winners[event.pk], _(", "))) for event in ended]


def titles_of(player: User, reader: User | None) -> list[Title]:
    """A private event is linked only for a reader who has its link already."""
    won = Event.objects.filter(pk__in=player.event_players.filter(has_title=True).values("event"))
    events = list(won.order_by("-ended_at")[:LISTED])
    known = set(own_events(reader).values_list("pk", flat=True)) if reader and events else set()
    return [Title(event, SafeString(""), event.is_public or event.pk in known) for event in events]


def at_club(club: Club) -> dict[str, object]:
    return {"events": unfinished(club.events.all()), "titles": titles_in(club.events.all(), 3)}


def for_home(user: User | None) -> list[Event]:
    """The next public one, and any that this person has entered online."""
    own = EventPlayer.objects.filter(user=user, state__in=(State.ENTERED, State.HERE, State.RESTING)).values("event")
    wanted = Q(is_public=True) | Q(pk__in=own, is_online=True) if user else Q(is_public=True)
    events = list(Event.objects.filter(wanted, ended_at=None).order_by("starts_at")[:4])
    first_public = next((event for event in events if event.is_public), None)
    return [event for event in events if not event.is_public or event == first_public]
