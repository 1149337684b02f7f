"""A streamed download, through a real Daphne."""

import json
import select
import subprocess
import sys
import time
from pathlib import Path

import pytest

from courtpiece_site.serving.slow_readers import LONGEST_STALL
from scripts.servers import wait_for_port
from tests.support.site import Site, eventually, fetch

pytestmark = [pytest.mark.slow, pytest.mark.django_db(transaction=True)]


@pytest.fixture
def url(request):
    site = Site({})
    longest_stall = getattr(request, "param", LONGEST_STALL)
    command = [sys.executable, Path(__file__).with_name("streaming_server.py"), str(site.port), str(longest_stall)]
    with subprocess.Popen(command, env=site.env, text=True, stderr=subprocess.PIPE) as server:
        try:
            wait_for_port(site.port)
            yield site.url
        finally:
            server.kill()
        assert "Traceback" not in server.stderr.read()


def once_it_stops(url):
    before, now = None, {}
    while now != before:
        time.sleep(0.2)
        before, now = now, json.load(fetch(f"{url}/progress/"))
    return now


def test_a_download_is_made_only_as_fast_as_it_is_read_and_holds_no_connection_meanwhile(url):
    fetch(f"{url}/download/").close()
    once_it_stops(url)
    with fetch(f"{url}/download/") as download:
        progress = once_it_stops(url)
        # The system's own buffers take a few megabytes.
        assert progress["made"] < 500 and not progress["holds_a_connection"]
        assert len(json.load(download)["items"]) == 1000


@pytest.mark.parametrize("url", [1], indirect=True)
def test_a_reader_who_takes_nothing_is_dropped(url):
    with fetch(f"{url}/download/") as download:
        # This asks only whether the connection has been broken, and reads nothing.
        (watch := select.poll()).register(download, select.POLLHUP)
        eventually(lambda: watch.poll(0))
        with pytest.raises(ConnectionResetError):
            download.read()
    assert once_it_stops(url)["made"] < 1000
