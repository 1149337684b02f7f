"""Making sure that a club whose keepers are banned has somebody to run it."""

from contextlib import suppress
from datetime import datetime, timedelta

from django.db.models import Q, QuerySet
from django.http import Http404

from games.live.registry import sweep
from games.models import ClubPlayer

from . import membership


def replace_keepers(among: QuerySet[ClubPlayer]) -> None:
    """They stay keepers, for when their ban ends."""
    for club_id in among.filter(is_keeper=True).order_by("club").values_list("club", flat=True).distinct():
        with suppress(Http404), membership.changing(club_id) as club:
            membership.ensure_a_keeper(club)


@sweep(every=timedelta(hours=1))
def replace_absent_keepers(now: datetime) -> None:
    """A ban does this at once. But if every member was banned then, there was nobody to choose."""
    replace_keepers(ClubPlayer.objects.filter(Q(user__banned_until__gt=now) | Q(user__is_active=False)))
