"""The proxy in deploy/. The test behind a real Caddy runs if there is one on the PATH."""

import re
import shutil
import subprocess
import threading
from contextlib import suppress
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from django.conf import settings

from scripts.servers import free_port, wait_for_port

DEPLOY = Path(__file__).parents[2] / "deploy"


def directives(file):
    return re.sub("#.*", "", (DEPLOY / file).read_text())


@pytest.mark.parametrize("file", ["Caddyfile", "small/Caddyfile"])
def test_caddy_leaves_a_large_form_to_the_site_and_blames_no_web_process_for_it(file):
    number, unit = re.search(r"max_size (\d+)([KM])iB", directives(file)).groups()
    assert int(number) * {"K": 2**10, "M": 2**20}[unit] >= 10 * settings.DATA_UPLOAD_MAX_MEMORY_SIZE
    assert "fail_duration" not in directives(file)


def test_every_line_that_sets_the_route_has_a_matcher():
    assert re.findall(r"request_header (\S+)", directives("Caddyfile")) == ["@socket", "@page"]


class Web(BaseHTTPRequestHandler):
    """Stands in for a web process, and answers with what the proxy chose it by."""

    def do_POST(self):
        self.rfile.read(int(self.headers.get("Content-Length", 2_000_000)))
        with suppress(ConnectionError):
            self.send_response_only(200)
            self.send_header("X-Route", self.headers["X-Route"])
            self.end_headers()


@pytest.fixture
def proxy(tmp_path):
    if not (caddy := shutil.which("caddy")):
        pytest.skip("Caddy is not installed")
    with ThreadingHTTPServer(("127.0.0.1", 0), Web) as web:
        threading.Thread(target=web.serve_forever, args=[0.05]).start()
        ours = re.sub(r"dynamic a web 8000 \{[^}]*\}", f"to 127.0.0.1:{web.server_port}", directives("Caddyfile"))
        (tmp_path / "Caddyfile").write_text("{\nadmin off\ndefault_bind 127.0.0.1\n}\n" + ours)
        env = {"DOMAIN": f"http://127.0.0.1:{(port := free_port())}", "HOME": str(tmp_path)}
        with subprocess.Popen([caddy, "run"], cwd=tmp_path, env=env) as running:
            try:
                wait_for_port(port, 20)
                yield port
            finally:
                running.kill()
                web.shutdown()


def post(port, path, body=b""):
    client = HTTPConnection("127.0.0.1", port)
    # The proxy may answer, and hang up, before a large body has all been sent.
    with suppress(ConnectionError):
        client.request("POST", path, body)
        answer = client.getresponse()
        return answer.status, answer.headers["X-Route"]
    return None


def test_behind_caddy_pages_are_routed_by_visitor_and_sockets_by_room(proxy):
    assert post(proxy, "/daily/") == (200, "127.0.0.1")
    assert post(proxy, "/ws/t/ACDEFG/") == (200, "/ws/t/ACDEFG/")


def test_behind_caddy_oversized_posts_shut_nobody_else_out(proxy):
    huge = b"x" * 1_100_000
    # A list is sent in chunks, with no length.
    for body in (huge, huge, [huge], [huge]):
        assert post(proxy, "/", body) != (200, "127.0.0.1")
    assert post(proxy, "/")[0] == post(proxy, "/", b"x" * 100_000)[0] == 200
