"""What tournaments keep about a person."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

from django.db.models import F, OuterRef, Q, QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.models import User
from accounts.user_data import Kept, UserData
from courtpiece_site.core.refusals import Refused
from games.live.editing import RoomGone, editing
from games.models import Event, EventLine, EventPlayer, Organiser, Participant, Room
from games.notices.sending import notify
from games.room_base.seating import send_out

from . import entries, news, rounds
from .access import is_barred, organiser_ids
from .changing import changing
from .running import UNUSED_KEPT
from .sheet import Sheet, State


class EventData(UserData):
    relations = ("games.Event.named_by", "games.Organiser.user", "games.EventPlayer.user", "games.EventLine.actor")
    moderated_models = ("games.Event",)
    moderators_see = gettext_lazy("Every tournament's name, and the names that its organisers have typed.")

    def kept(self) -> Iterator[Kept]:
        words = _(
            "Who entered or organised one, its results and its log, for good. Whoever has its link can see them, and "
            "a title shows on the winner's profile. One that never begins is deleted after %(days)s days. If you "
            "delete your account, your results stay without your name. A name that an organiser typed stays until "
            "they change it or delete the tournament."
        )
        yield Kept(_("Tournaments"), words % {"days": UNUSED_KEPT.days})

    def export(self, user: User) -> dict[str, object]:
        played = user.event_players.values("state", "typed_name", "has_title", "event", name=F("event__name"))
        organised = Event.objects.filter(organisers__user=user).order_by("changed_at")
        return {
            "tournaments": list(played),
            "tournaments_organised": map(_exported, list(organised)),
            "tournament_changes": list(
                EventLine.objects.filter(actor=user).order_by("pk").values("event", "at", "kind")
            ),
        }

    def lock(self, user_ids: Sequence[int]) -> None:
        list(_events_of(user_ids).select_for_update(no_key=True).values_list("pk"))

    def asks_before_merge(self, guest: User) -> bool:
        return _events_of([guest.pk]).filter(ended_at=None).exists()

    def check_merge(self, guest: User, user: User) -> None:
        if _both_in(guest, user).exists():
            raise Refused(_("This browser already has a place in that tournament. Open the link in another one."))

    def check_shared_browser(self, present: User, coming: User) -> None:
        if _both_in(present, coming).filter(shared_deals=True).exclude(began_at=None).exists():
            raise Refused(_("This browser already has a place in that tournament. Open the link in another one."))

    def merge(self, guest: User, user: User, *, same_person: bool) -> None:
        if same_person:
            Event.objects.filter(named_by=guest).update(named_by=user)
            EventLine.objects.filter(actor=guest).update(actor=user)
        guest.organising.exclude(event__in=user.organising.values("event")).update(user=user)
        for event_id in set(guest.event_players.values_list("event", flat=True)):
            with changing(event_id) as event:
                _hand_over(Sheet(event), guest, user, same_person=same_person)

    def delete(self, user: User) -> None:
        for event_id in list(_events_of([user.pk]).values_list("pk", flat=True)):
            with changing(event_id) as event:
                if event.is_online and (own := (sheet := Sheet(event)).player_of(user.pk)):
                    entries.leave(sheet, own)
                # Nobody else could begin it, or take out the names that were typed into it.
                needs_an_organiser = not event.is_online or not (event.began_at or event.starts_at)
                if needs_an_organiser and organiser_ids(event) == {user.pk}:
                    rounds.delete(event, user)

    def rows_needing(self, guest: OuterRef) -> Iterator[QuerySet[Any]]:
        yield Organiser.objects.filter(user=guest)
        yield EventPlayer.objects.filter(user=guest)


def _events_of(user_ids: Sequence[int]) -> QuerySet[Event]:
    entered, organised = (model.objects.filter(user__in=user_ids).values("event") for model in (EventPlayer, Organiser))
    return Event.objects.filter(Q(pk__in=entered) | Q(pk__in=organised) | Q(named_by__in=user_ids)).order_by("pk")


def _both_in(one: User, other: User) -> QuerySet[Event]:
    return Event.objects.filter(is_online=True, ended_at=None, players__user=one).filter(players__user=other)


def _exported(event: Event) -> dict[str, object]:
    sheet = Sheet(event)
    about = {
        "id": event.pk,
        "name": event.name,
        "names": [each.typed_name for each in sheet.players.values() if each.typed_name],
    }
    return about | {"record": sheet.record() if sheet.drawn else None}


def _hand_over(sheet: Sheet, guest: User, user: User, *, same_person: bool) -> None:
    """Nobody gets two places by signing in, or a second look at a shared deal."""
    event, player = sheet.event, sheet.player_of(guest.pk)
    at_a_table = Participant.objects.filter(match__fixture__round__event=event, match__fixture__round__finished_at=None)
    clashes = sheet.player_of(user.pk) or at_a_table.filter(user=user).exists() or is_barred(event, user.pk)
    # Somebody who has only borrowed the phone does not take on the guest's removal.
    if not clashes and (same_person or player is None or player.state != State.REMOVED):
        event.players.filter(user=guest).update(user=user)
        return
    if player and event.is_online:
        if clashes and player.has_a_seat and not event.ended_at:
            notify(user, news.GuestPlaceLost(event))
        entries.leave(sheet, player)
    for room_id in list(
        Room.objects.filter(match__participants__in=at_a_table.filter(user=guest)).values_list("pk", flat=True)
    ):
        with suppress(RoomGone), editing(room_id) as table:
            if member := table.members.get(guest.pk):
                send_out(table, member)
    if event.shared_deals:
        at_a_table.filter(user=guest).update(user=None)
    event.players.filter(user=guest).update(user=None)
