"""Who is about: who has a page or a table open. Only their friends and their clubs are ever shown it."""

from collections.abc import Collection
from datetime import datetime, timedelta
from enum import IntEnum

from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from games.live.registry import sweep
from games.models import Member, Presence

RENEW_EVERY, LASTS = timedelta(seconds=30), timedelta(seconds=75)


class Whereabouts(IntEnum):
    """In the order in which people are listed."""

    ABOUT, AT_A_TABLE, AWAY = range(3)

    @property
    def words(self) -> str:
        return (_("Online"), _("At a table"), "")[self]


def whereabouts(user_ids: Collection[int]) -> dict[int, Whereabouts]:
    """Somebody who hides it is always away."""
    shown = Q(user__in=user_ids, user__hides_presence=False)
    about = Presence.objects.filter(shown, until__gt=timezone.now()).values_list("user", flat=True)
    seated = Member.objects.filter(shown, offline_since=None, room__closed_at=None).values_list("user", flat=True)
    found = dict.fromkeys(user_ids, Whereabouts.AWAY) | dict.fromkeys(about, Whereabouts.ABOUT)
    return found | dict.fromkeys(seated, Whereabouts.AT_A_TABLE)


def arrive(user_id: int) -> None:
    """Going from page to page writes nothing, since the last page's row still has long enough to run."""
    now = timezone.now()
    if not Presence.objects.filter(user=user_id, until__gt=now + RENEW_EVERY * 1.2).exists():
        row = Presence(user_id=user_id, until=now + LASTS)
        Presence.objects.bulk_create([row], update_conflicts=True, unique_fields=["user"], update_fields=["until"])


def renew(user_ids: Collection[int]) -> None:
    Presence.objects.filter(user__in=user_ids).update(until=timezone.now() + LASTS)


@sweep(every=timedelta(minutes=5))
def forget_who_was_about(now: datetime) -> None:
    Presence.objects.filter(until__lt=now - timedelta(minutes=5)).delete()
