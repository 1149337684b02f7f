"""Sending tasks to the Celery workers. One that is lost is made up for by the sweeper."""

import logging

from celery import current_app
from kombu.exceptions import OperationalError as BrokerError
from redis import RedisError

from courtpiece_site.core.circuit import RedisUnavailable, redis_circuit

log = logging.getLogger(__name__)


def call_worker(room_id: int, after: float = 0) -> None:
    """Have a worker attend to the room's next timer, after this many seconds."""
    send_task("games.attend", room_id, after)


def send_task(name: str, argument: int | str, after: float = 0) -> None:
    try:
        with redis_circuit.guard(BrokerError, RedisError):
            current_app.send_task(name, [argument], countdown=after if after > 0 else None, ignore_result=True)
    except RedisUnavailable as error:
        log.warning("A task was left to the sweeper: %s", error)
