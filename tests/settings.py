"""The real settings, pointed at data that belongs to this test process alone."""

import atexit
import os
import shutil
import tempfile
from urllib.parse import urlsplit

for name in [name for name in os.environ if name.startswith("COURTPIECE_") and "_TEST_" not in name]:
    del os.environ[name]
WORKER = int(os.environ.get("PYTEST_XDIST_WORKER", "gw0")[2:])
DATA_DIR = tempfile.mkdtemp(prefix="courtpiece-test-")
atexit.register(shutil.rmtree, DATA_DIR, ignore_errors=True)
os.environ |= {
    "COURTPIECE_DATA_DIR": DATA_DIR,
    "COURTPIECE_SECRET_KEY": "for the tests alone",
    "COURTPIECE_ALLOWED_HOSTS": "testserver,rung.test",
    # Playwright keeps an event loop running on the test's thread.
    "DJANGO_ALLOW_ASYNC_UNSAFE": "1",
}
if os.environ.get("REDIS_URL"):
    os.environ["REDIS_URL"] = urlsplit(os.environ["REDIS_URL"])._replace(path=f"/{15 - WORKER}").geturl()

from courtpiece_site.settings import *  # noqa: E402, F403
from courtpiece_site.settings import DATABASE_URL, DATABASES  # noqa: E402

# A file and not memory, so that a real server can share it.
DATABASES["default"]["TEST"] = {"NAME": f"courtpiece_test_{WORKER}" if DATABASE_URL else DATABASES["default"]["NAME"]}
if DATABASE_URL:
    # A race has more threads than the pool has connections, and on a busy machine the last one waits a long time.
    DATABASES["default"]["OPTIONS"]["pool"]["timeout"] = 60
PASSWORD_HASHERS = ["tests.support.hashers.QuickHasher"]
# Otherwise every new test client lists all the static files first.
WHITENOISE_AUTOREFRESH = True
