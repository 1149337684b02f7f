import os
import shutil
import time
from contextlib import ExitStack

import pytest
from django.core.cache import cache
from django.core.management import call_command
from django.db import connection, connections
from django.test.utils import setup_databases, teardown_databases
from hypothesis import settings as hypothesis_settings

from courtpiece_site.core import limits
from courtpiece_site.serving.tuning import tune
from games.home import activity
from tests.support import selection
from tests.support.browser import Browser
from tests.support.databases import migrated_sqlite
from tests.support.site import Site
from tests.support.sockets import Socket
from tests.support.tables import guest

hypothesis_settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
hypothesis_settings.load_profile("seeded")


# The site and Chromium are kept from one test to the next, until `opened.close()` ends them.
kept, opened = {}, ExitStack()


# Outermost, so that the marks are there before `-m` selects, and our order replaces pytest-django's.
@pytest.hookimpl(wrapper=True)
def pytest_collection_modifyitems(items):
    groups = selection.groups_of(items)
    for item in items:
        item.add_marker(pytest.mark.xdist_group(groups[item.path]))
        if selection.is_slow(item):
            item.add_marker(pytest.mark.slow)
        if selection.needs_servers(item):
            item.add_marker(pytest.mark.servers)
    yield
    items[:] = selection.in_order(items)


def site_wanted_by(test):
    """Tests that give the same answer here can use the same running site."""
    if test is None or not selection.uses_a_site(test):
        return None
    return "shared" if test.get_closest_marker("shared_site") else test.path


@pytest.hookimpl(wrapper=True)
def pytest_runtest_teardown(item, nextitem):
    """Stop the site unless the next test can use it. Its sweeper would change the rows of any other test."""
    try:
        return (yield)
    finally:
        # A test that failed may have left the site killed.
        is_running = "site" in kept and kept["site"].processes
        if not is_running or site_wanted_by(item) != site_wanted_by(nextitem):
            opened.close()


def pytest_collection_finish():
    """Everything is imported by now, so the garbage collector can stop walking it, as in a web process."""
    tune()


@pytest.fixture(scope="session")
def migrated(tmp_path_factory, worker_id):
    """A SQLite file to copy, since migrating takes seconds. It lasts for one run, so it is never out of date."""
    own = tmp_path_factory.getbasetemp()
    return migrated_sqlite(own if worker_id == "master" else own.parent)


@pytest.fixture
def data_folder(migrated, tmp_path):
    """With its database ready, for a command whose test is not about a first start."""
    (folder := tmp_path / "data").mkdir()
    shutil.copy(migrated, folder)
    return folder


@pytest.fixture(scope="session")
def django_db_setup(request, django_test_environment, django_db_blocker):
    """Always made, since pytest-django cannot see that tests of a running site need one."""
    if on_sqlite := connection.vendor == "sqlite":
        shutil.copy(request.getfixturevalue("migrated"), connection.settings_dict["NAME"])
    with django_db_blocker.unblock():
        made = setup_databases(verbosity=0, interactive=False, keepdb=on_sqlite, serialized_aliases=[])
    yield
    # The last test's site is still running on this database.
    opened.close()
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
    request.getfixturevalue("site" if "site" in request.fixturenames else "db")
    return [guest(name) for name in ("Alia", "Bilal", "Chand", "Dua")]


@pytest.fixture
def running_site(request, django_db_setup, django_db_blocker):
    """The site that the last test left running, or a new one."""
    if "site" not in kept:
        opened.callback(kept.clear)
        opened.enter_context(django_db_blocker.unblock())
        opened.callback(call_command, "flush", interactive=False, verbosity=0)
        site = Site(getattr(request.module, "SITE_ENV", {}))
        opened.callback(site.kill)
        site.start()
        kept["site"] = site
    return kept["site"]


@pytest.fixture
def site(running_site):
    """Real server processes on the tests' database. A traceback in their log fails the test."""
    yield running_site
    Socket.close_all()
    log = running_site.new_log()
    assert "Traceback" not in log, log


@pytest.fixture
def chromium(running_site):
    """Kept for as long as the site is."""
    if "chromium" in kept:
        return kept["chromium"]
    chosen = os.environ.get("COURTPIECE_TEST_CHROMIUM", "")
    names = (chosen, "chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    mac = "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"
    program = next(filter(None, map(shutil.which, (*names, mac))), None)
    if program is None:
        missing = (
            "No Chromium was found, so the browser tests did not run. Install it, or set COURTPIECE_TEST_CHROMIUM."
        )
        pytest.fail(missing) if os.environ.get("CI") else pytest.skip(missing)
    kept["chromium"] = opened.enter_context(Browser.launch(program))
    opened.callback(connections.close_all)
    return kept["chromium"]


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
