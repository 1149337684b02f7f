"""What rooms keep about a person: their seats, and their places as hosts and watchers."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import timedelta

from django.db.models import F
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.models import User
from accounts.user_data import Kept, UserData
from courtpiece_site.core.refusals import Refused
from games.live.editing import RoomGone, editing
from games.live.matches import hand_seat_to
from games.live.table import Table
from games.models import Member, Participant, Room
from games.notices.sending import notify

from . import news
from .seating import leave
from .tidying import EMPTY_ROOMS_KEPT


class RoomData(UserData):
    relations = ("games.Member.user", "games.Seat.user", "games.Room.host")
    moderated_models = ("games.Room",)
    moderators_see = gettext_lazy(
        "Every room, a private one or a club's too: who is in it, and its table as a watcher sees it."
    )

    def kept(self) -> Iterator[Kept]:
        words = _(
            "Who has been in a room and whom they have muted there, until the room has been empty for %(hours)s hours."
        )
        yield Kept(_("Rooms"), words % {"hours": EMPTY_ROOMS_KEPT // timedelta(hours=1)})

    def export(self, user: User) -> dict[str, object]:
        places = user.memberships.values("wins", "draws", "left", "removed", code=F("room__code"), kind=F("room__kind"))
        return {"rooms": list(places)}

    def lock(self, user_ids: Sequence[int]) -> None:
        theirs = Room.objects.filter(pk__in=Member.objects.filter(user__in=user_ids).values("room"))
        list(theirs.select_for_update(no_key=True).order_by("pk").values_list("pk"))

    def check_merge(self, guest: User, user: User) -> None:
        for room_id in guest.seats.filter(room__closed_at=None).values_list("room_id", flat=True):
            if (table := Table.find_readable(room_id)) and _cannot_take_over(table, user):
                text = _(
                    "This browser already has a place in room %(code)s. The link still works: open it in another one."
                )
                raise Refused(text % {"code": table.room.code})

    def check_shared_browser(self, present: User, coming: User) -> None:
        playing = Participant.objects.filter(match__ended_at=None)
        if playing.filter(user=present, match__in=playing.filter(user=coming).values("match")).exists():
            text = _("This browser has a seat in the match that %(name)s is playing. Wait until that match is over.")
            raise Refused(text % {"name": coming.name})

    def merge(self, guest: User, user: User, *, same_person: bool) -> None:
        for room_id in _rooms_of(guest):
            with suppress(RoomGone), editing(room_id) as table:
                _hand_over_place(table, guest, user, same_person=same_person)

    def delete(self, user: User) -> None:
        for room_id in _rooms_of(user):
            with suppress(RoomGone), editing(room_id) as table:
                leave(table, user.pk)
                if seat := table.seat_of(user.pk):
                    table.mode.forfeit(table, seat)
                    hand_seat_to(table, seat, None)


def _rooms_of(user: User) -> list[int]:
    return list(user.memberships.order_by("room_id").values_list("room_id", flat=True))


def _cannot_take_over(table: Table, user: User) -> bool:
    own = table.members.get(user.pk)
    has_played = table.running and table.running.participants.filter(user=user).exists()
    return bool(table.seat_of(user.pk) or has_played or (own and own.removed))


def _hand_over_place(table: Table, guest: User, user: User, *, same_person: bool) -> None:
    """Somebody who may only have borrowed the phone takes the guest's seat, but not their removal or any mute."""
    everyone = table.members | table.former
    for other in everyone.values() if same_person else ():
        if guest.pk in other.muted:
            other.muted = sorted({*other.muted, user.pk} - {other.user_id})
    member, own = everyone.get(guest.pk), everyone.get(user.pk)
    if member is None or ((own or not same_person) and (member.left or member.removed)):
        return
    if _cannot_take_over(table, user):
        seated = table.seat_of(guest.pk)
        leave(table, guest.pk)
        if seated:
            notify(user, news.GuestSeatLost(table.room))
        return
    if not same_person:
        member.muted = []
    if own:
        member.wins, member.muted = member.wins + own.wins, sorted({*member.muted, *own.muted} - {user.pk})
        member.draws += own.draws
        table.former.pop(user.pk, None)
        own.delete()
    among = table.former if member.left else table.members
    among[user.pk] = among.pop(guest.pk)
    member.connections.all().delete()
    member.browsers = None
    member.user, member.offline_since = user, member.offline_since or table.now
    if seat := table.seat_of(guest.pk):
        seat.user = user
    if table.room.host_id == guest.pk:
        table.room.host = user
