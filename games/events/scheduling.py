"""When an online tournament starts, and when its entrants check in."""

from datetime import datetime, timedelta

from django.utils import timezone

from games.models import Event
from games.notices.sending import notify_each

from . import news
from .sheet import Sheet, State

CHECK_IN = timedelta(minutes=30)


def is_checking_in(event: Event) -> bool:
    return event.starts_at is None or bool(event.began_at) or timezone.now() >= event.starts_at - CHECK_IN


def set_start(event: Event, starts_at: datetime | None) -> None:
    """For an event that is being changed, and has not begun. With None it starts when an organiser says."""
    if starts_at == event.starts_at:
        return
    event.starts_at, event.next_at, event.reminded = starts_at, starts_at, False
    if starts_at is None:
        event.players.filter(state=State.ENTERED).update(state=State.HERE)
        return
    if not is_checking_in(event):
        event.players.filter(state=State.HERE).update(state=State.ENTERED)
    notify_each(Sheet(event).users(), news.Moved(event))
