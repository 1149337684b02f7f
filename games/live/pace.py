"""How long things take at a table."""

from datetime import timedelta

from django.conf import settings

from games.models import Room, Speed

SALT_WAIT = timedelta(seconds=10)
"""For a page that is open. The deal follows as soon as every salt is in, so only a slow phone uses this."""
SOLO_SALT_WAIT = timedelta(seconds=30)
ABSENT_SALT_WAIT = timedelta(seconds=2)
ARRIVAL_WAIT = timedelta(seconds=10)
"""For ranked players to get from the queue's page to the table's."""
SCOREBOARD_WAIT = timedelta(seconds=10)
DISCONNECTED_WAIT = timedelta(seconds=40)
TIMEOUTS_BEFORE_HOLDING = 2
IDLE_CLOCK = 5
"""Seconds a turn for somebody who said that they were back, and then let the clock run out again."""
ABANDONED_AFTER = timedelta(minutes=30)
HOST_AWAY = timedelta(minutes=5)
"""After this long, somebody who is at the table takes over from a host who is not."""

_THINKING: dict[str, float] = {Speed.RELAXED: 1.3, Speed.NORMAL: 0.7, Speed.FAST: 0.25}
_REST: dict[str, float] = {Speed.RELAXED: 1.7, Speed.NORMAL: 1.1, Speed.FAST: 0.7}
_TOSS_DRAW = 1.4


def thinking(speed: str) -> timedelta:
    """The same for every card, so that a forced one cannot be told from a chosen one."""
    return timedelta(seconds=_THINKING[speed] * settings.PACE)


def rest(room: Room) -> timedelta:
    """For which a finished trick, or news such as the call, stays in view before the next turn begins."""
    return timedelta(seconds=_REST[room.speed] * settings.PACE)


def toss(draws: int) -> timedelta:
    return timedelta(seconds=_TOSS_DRAW * (draws + 1 if draws else 0) * settings.PACE)
