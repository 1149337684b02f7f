"""No visitor can use up the server."""

import gzip
import json
from contextlib import suppress
from http.client import HTTPConnection
from pathlib import Path

import psutil
import pytest
from django.conf import settings
from django.db import connection

from courtpiece_site.core.streaming import CHUNK
from games.live.consumer import MOST_SENT_IN_REPLY, RECONNECT
from games.models import Message
from tests.support.site import eventually, fetch
from tests.support.sockets import Socket, session_of
from tests.support.tables import dealt, lobby

pytestmark = pytest.mark.shared_site
embedded_only = pytest.mark.skipif(settings.PRODUCTION, reason="in production this is the proxy's job")
MEGABYTE = b"x" * 2**20


@embedded_only
@pytest.mark.parametrize("chunked", [False, True], ids=["plain", "chunked"])
def test_a_huge_body_is_refused_as_it_arrives(site, chunked):
    sent = []

    def body():
        for number in range(100):
            sent.append(number)
            yield MEGABYTE

    visitor = HTTPConnection("127.0.0.1", site.port, timeout=30)
    with suppress(ConnectionError):
        visitor.request("POST", "/play/", body(), {} if chunked else {"Content-Length": str(100 * 2**20)})
    assert len(sent) < 50, "no more than the system's buffers hold"
    assert fetch(site.url).status == 200


@embedded_only
def test_a_body_that_is_announced_as_huge_gets_its_answer_before_it_is_sent(site):
    visitor = HTTPConnection("127.0.0.1", site.port, timeout=30)
    visitor.request("POST", "/play/", headers={"Content-Length": str(300 * 2**20)})
    assert visitor.getresponse().status == 413


def test_a_socket_that_only_sends_stale_moves_is_closed(site, cast):
    socket = Socket(site, dealt(cast), cast[0]).ready()
    for _move in range(90):
        socket.send(action="AS", seq=0)
    assert socket.close_code() == RECONNECT
    assert sum(map(len, socket.messages)) < 2 * MOST_SENT_IN_REPLY


@pytest.mark.parametrize("charset", ["utf-7", "hex", "rot13", "utf-16", "nonsense"])
def test_a_form_in_an_odd_charset_is_no_server_error(site, charset):
    part = f"Content-Disposition: form-data; name=\"name\"; filename*={charset}''%FF"
    for kind, body in (
        (f"; charset={charset}", '--b\r\nContent-Disposition: form-data; name="name"\r\n\r\n+2AA-\r\n--b--\r\n'),
        ("", f"--b\r\n{part}\r\n\r\nEsha\r\n--b--\r\n"),
        (f"; charset*={charset}''%FF", "--b--\r\n"),
    ):
        visitor = HTTPConnection("127.0.0.1", site.port, timeout=30)
        headers = {"Content-Type": f"multipart/form-data; boundary=b{kind}", "Cookie": f"csrftoken={'t' * 32}"}
        visitor.request("POST", "/invite/", body, headers | {"X-CSRFToken": "t" * 32})
        assert visitor.getresponse().status < 500


@pytest.mark.parametrize("encoding", ["identity", "gzip"])
def test_a_large_download_is_streamed_whole(site, cast, encoding):
    room, texts = lobby(cast), [f"{number} سلام" * 10 for number in range(2000)]
    Message.objects.bulk_create(Message(room=room, author=cast[0], text=text) for text in texts)
    cookies = f"csrftoken={'t' * 32}; {settings.SESSION_COOKIE_NAME}={session_of(cast[0])}"
    player = HTTPConnection("127.0.0.1", site.port, timeout=30)
    headers = {"Cookie": cookies, "X-CSRFToken": "t" * 32, "Accept-Encoding": encoding}
    player.request("POST", "/accounts/download/", headers=headers)
    response = player.getresponse()
    body = gzip.decompress(response.read()) if encoding == "gzip" else response.read()
    assert response.chunked and len(body) > 2 * CHUNK
    assert [message["text"] for message in json.loads(body)["messages"]] == texts


@pytest.mark.skipif(connection.vendor != "sqlite", reason="PostgreSQL's connections are pooled")
def test_a_request_leaves_no_database_connection_open(site):
    def open_connections():
        files = psutil.Process(site.processes[0].pid).open_files()
        return sum(Path(file.path).name == "courtpiece.sqlite3-wal" for file in files)

    before = open_connections()
    for _request in range(40):
        fetch(f"{site.url}/leaderboard/").read()
    # Each of the worker's threads opens one when it first has work.
    eventually(lambda: open_connections() <= before + settings.CELERY_WORKER_CONCURRENCY, 5)
