"""What staff can do about a tournament."""

from datetime import time

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import User
from games.events import news, rounds, weekly
from games.events.access import organiser_ids
from games.events.changing import changing
from games.models import Event, Notice, Scorepad, WeeklyEvent
from games.notices.sending import notify_each
from games.scorepad import pads

from . import log
from .club_actions import replace_names_on


def names_in(event: Event) -> str:
    """All that its organisers have written."""
    return " · ".join((event.name, *event.players.exclude(typed_name="").values_list("typed_name", flat=True)))


def reset_names(actor: User, event: Event, reason: str, players_too: bool = False) -> None:
    with changing(event.pk) as event:
        log.record(actor, "reset-event", event, reason, names_in(event))
        event.name = f"{_('Tournament')} {event.pk[:4].upper()}"
        # Its notices hold a copy of the name.
        Notice.objects.filter(topic__startswith=news.EventNews(event).topic()).update(detail=event.name)
        for number, player in enumerate(event.players.exclude(typed_name="") if players_too else (), 1):
            player.typed_name = f"{_('Player')} {number}"
            player.save()
        its_pads = Scorepad.objects.filter(fixture__round__event=event).order_by("pk").values_list("pk", flat=True)
        for pad in map(pads.locked, its_pads if players_too else ()):
            replace_names_on(pad)
        notify_each(organiser_ids(event), news.NamesReset(event, reason=reason))


def call_off(actor: User, event: Event, reason: str) -> None:
    """One that is over loses its title."""
    with changing(event.pk) as event:
        log.record(actor, "call-off-event", event, reason, event.pk)
        if not event.called_off:
            rounds.call_off(event, None, news.CalledOff(event, reason=reason))


@transaction.atomic
def set_weekly(actor: User, nobody: None, reason: str, time: time | None, **plan: object) -> None:
    """With no time there is none."""
    weekly.set_plan(WeeklyEvent(time=time, **plan) if time else None)
    log.record(actor, "weekly-event", "*", reason, f"{plan['name']} {time:%H:%M}" if time else "")
