import asyncio
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest

from courtpiece_site import gate
from courtpiece_site.gate import behind_proxy


def client_of(peer, forwarded):
    scope = {"type": "http", "client": [peer, 1], "headers": [(b"x-forwarded-for", forwarded)]}
    return behind_proxy(scope)["client"][0]


def test_a_forwarded_address_is_believed_only_from_a_configured_proxy(settings):
    assert client_of("192.0.2.1", b"203.0.113.9") == "192.0.2.1"
    settings.TRUSTED_PROXIES = ["192.0.2.0/24"]
    assert client_of("192.0.2.1", b"203.0.113.9") == "203.0.113.9"
    assert client_of("::ffff:192.0.2.1", b"203.0.113.9") == "203.0.113.9"
    assert client_of("192.0.2.1", b"forged, 203.0.113.9, 192.0.2.7") == "203.0.113.9"
    assert client_of("198.51.100.4", b"203.0.113.9") == "198.51.100.4"


@pytest.mark.django_db
@pytest.mark.parametrize(
    "path", ["/t/%00/", "/t/?code=%00", "/t/%ff%fe/", "/t/" + "A" * 3000 + "/", "/accounts/move/x/"]
)
def test_a_strange_address_gets_a_page_that_says_what_to_do(client, path):
    response = client.get(path)
    assert 400 <= response.status_code < 500
    assert "Go to the home page" in response.text


def test_a_crowd_of_sockets_opens_a_few_at_a_time_and_the_rest_are_turned_away(monkeypatch):
    monkeypatch.setattr(gate, "LONGEST_WAIT", 0.05)
    scope = {"type": "websocket", "headers": [(b"host", b"localhost"), (b"origin", b"http://localhost")]}

    async def crowd():
        tables_drawn, sent = asyncio.Event(), Counter()

        async def table(scope, receive, send):
            await tables_drawn.wait()
            await send({"type": "websocket.send"})
            await asyncio.Event().wait()

        async def note(message=None):
            sent.update([message["type"]] if message else [])

        door = gate.Gate(pages=None, sockets=table)
        early = [asyncio.create_task(door(scope, note, note)) for _socket in range(10)]
        await asyncio.gather(*early[6:])
        tables_drawn.set()
        late = asyncio.create_task(door(scope, note, note))
        await asyncio.wait([late], timeout=0.2)
        return sent

    with ThreadPoolExecutor(1) as thread:
        assert thread.submit(asyncio.run, crowd()).result() == {"websocket.close": 4, "websocket.send": 7}
