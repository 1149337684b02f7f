import os
import shutil
import time

import pytest
from django.core.cache import cache
from django.core.management import call_command
from django.db import connections
from django.test.utils import setup_databases, teardown_databases
from hypothesis import settings as hypothesis_settings

from courtpiece_site.core import limits
from courtpiece_site.serving.tuning import tune
from games.home import activity
from tests.support.browser import Browser
from tests.support.site import Site
from tests.support.sockets import Socket
from tests.support.tables import guest

hypothesis_settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
hypothesis_settings.load_profile("seeded")


SLOW = (
    *(
        f"tests/bots/test_{name}.py"
        for name in ("any_rules", "band_rung", "commands", "kernel", "manners", "master", "reading_positions")
    ),
    *(f"tests/site/test_{name}.py" for name in ("bad_forms", "demo", "environment", "production", "serve")),
    *("tests/history/test_coach.py", "tests/live/test_thinking.py", "tests/moderation/test_access.py"),
    *("tests/live/test_edits.py::test_whichever_process", "tests/ranked/test_results.py", "tests/upgrade/"),
    *("tests/daily/test_days.py", "tests/daily/test_guests.py", "tests/daily/test_secrets.py"),
    *("tests/coach/test_reasons.py", "tests/puzzles/test_solver.py"),
)


def pytest_collection_modifyitems(items):
    for item in items:
        if "running_site" in item.fixturenames or item.nodeid.startswith(SLOW):
            item.add_marker(pytest.mark.slow)


def pytest_collection_finish():
    """Everything is imported by now, so the garbage collector can stop walking it, as in a web process."""
    tune()


@pytest.fixture(scope="session")
def django_db_setup(django_test_environment, django_db_blocker):
    """Always made, since pytest-django cannot see that tests of a running site need one."""
    with django_db_blocker.unblock():
        made = setup_databases(verbosity=0, interactive=False, serialized_aliases=[])
    yield
    with django_db_blocker.unblock():
        teardown_databases(made, verbosity=0)


@pytest.fixture(autouse=True)
def fresh_limits():
    limits.storage().reset()
    cache.clear()
    activity.count.cache_clear()


@pytest.fixture
def cast(request):
    """Four guests, for seats 0 to 3."""
    if "site" not in request.fixturenames:
        request.getfixturevalue("db")
    return [guest(name) for name in ("Alia", "Bilal", "Chand", "Dua")]


@pytest.fixture(scope="module")
def running_site(request, django_db_setup, django_db_blocker):
    with django_db_blocker.unblock():
        site = Site(getattr(request.module, "SITE_ENV", {}))
        try:
            site.start()
            yield site
        finally:
            site.kill()
            call_command("flush", interactive=False, verbosity=0)


@pytest.fixture
def site(running_site):
    """Real server processes on the tests' database. A traceback in their log fails the test."""
    yield running_site
    Socket.close_all()
    log = running_site.new_log()
    assert "Traceback" not in log, log


@pytest.fixture(scope="module")
def chromium(running_site):
    chosen = os.environ.get("COURTPIECE_TEST_CHROMIUM", "")
    names = (chosen, "chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    mac = "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"
    program = next(filter(None, map(shutil.which, (*names, mac))), None)
    if program is None:
        missing = (
            "No Chromium was found, so the browser tests did not run. Install it, or set COURTPIECE_TEST_CHROMIUM."
        )
        pytest.fail(missing) if os.environ.get("CI") else pytest.skip(missing)
    with Browser.launch(program) as launched:
        yield launched
        connections.close_all()


@pytest.fixture
def browser(chromium, site):
    """Opens pages, each in a context of its own. A script error or a breach of the CSP fails the test."""
    browser = Browser(chromium, site)
    yield browser
    browser.close()
    assert browser.errors == []


@pytest.fixture
def clock(time_machine):
    """Time stands still until a test moves it."""
    time_machine.move_to(round(time.time()), tick=False)
    return time_machine
