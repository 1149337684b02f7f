import socket

import pytest
from redis import Redis, RedisError
from redis.backoff import NoBackoff
from redis.retry import Retry

from courtpiece_site.core.circuit import TIMEOUT, Circuit, RedisUnavailable
from scripts.servers import free_port


def ping(circuit, port):
    with pytest.raises(RedisUnavailable) as failure, circuit.guard(RedisError):
        Redis(port=port, socket_timeout=TIMEOUT, retry=Retry(NoBackoff(), 0)).ping()
    return "tried" if failure.value.__cause__ else "skipped"


def test_a_redis_that_never_answers_is_waited_for_by_one_caller():
    circuit = Circuit()
    with socket.create_server(("127.0.0.1", 0)) as frozen:
        assert [ping(circuit, frozen.getsockname()[1]) for _call in range(3)] == ["tried", "skipped", "skipped"]


def test_a_redis_that_is_down_is_tried_every_time():
    circuit, port = Circuit(), free_port()
    assert [ping(circuit, port) for _call in range(2)] == ["tried", "tried"]
