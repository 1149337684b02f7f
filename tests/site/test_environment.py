"""Settings mean what docs/deploying.md says."""

import json
import subprocess
import sys

import pytest

from tests.support.site import PROGRAMS


@pytest.fixture
def settings_with(tmp_path):
    def read(names, **env):
        show = f"import json; from django.conf import settings as s; print(json.dumps([{names}]))"
        env = {"COURTPIECE_DATA_DIR": str(tmp_path)} | env
        run = subprocess.run([PROGRAMS / "courtpiece", "shell", "-v0", "-c", show], env=env, capture_output=True)
        return json.loads(run.stdout) if run.returncode == 0 else run.stderr.decode()

    return read


def test_a_secret_key_may_begin_with_a_dollar(settings_with):
    assert settings_with("s.SECRET_KEY", COURTPIECE_SECRET_KEY="$HOME", HOME="/nowhere") == ["$HOME"]


@pytest.mark.parametrize(
    ("url", "expected"),
    [
        ("smtp+tls://me@example.org:a/b#c?d@e@mail.example.org:587", ["me@example.org", "a/b#c?d@e", 587, True, False]),
        ("smtp+tls://me:a%2Fb@mail.example.org", ["me", "a/b", 587, True, False]),
        ("smtps://me:pass@mail.example.org:465", ["me", "pass", 465, False, True]),
        ("smtps://me:pass@mail.example.org:587", ["me", "pass", 587, True, False]),
    ],
)
def test_a_mail_url_is_read_as_people_write_it(settings_with, url, expected):
    names = "s.EMAIL_HOST, s.EMAIL_HOST_USER, s.EMAIL_HOST_PASSWORD, s.EMAIL_PORT, s.EMAIL_USE_TLS, s.EMAIL_USE_SSL"
    assert settings_with(names, COURTPIECE_EMAIL_URL=url) == ["mail.example.org", *expected]


@pytest.mark.parametrize("name", ["COURTPIECE_EMAIL_URL", "DATABASE_URL", "REDIS_URL"])
def test_a_url_that_cannot_be_read_gets_one_line_without_its_password(settings_with, name):
    (line,) = settings_with("0", **{name: "smtp://me:hunter/two@host:port"}).splitlines()
    assert line.startswith(f"courtpiece: {name} must") and "hunter" not in line


def test_importing_the_settings_creates_nothing_on_disk(tmp_path):
    env = {"COURTPIECE_DATA_DIR": str(tmp_path / "data")}
    subprocess.run([sys.executable, "-c", "import courtpiece_site.settings"], env=env, check=True)
    assert list(tmp_path.iterdir()) == []
