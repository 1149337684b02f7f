"""Which tests are slow, which also run on PostgreSQL and Redis in CI, and the order in which they start."""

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

# These use the database, but are about who may do what, wording or the computer players.
SQLITE_IS_ENOUGH = (
    *(
        "tests/access/",
        "tests/site/test_places.py",
        "tests/daily/test_secrets.py",
        "tests/moderation/test_languages.py",
    ),
    "tests/moderation/test_access.py::test_who_may_",
    *("tests/coach/", "tests/display/", "tests/learn/", "tests/live/test_updates.py", "tests/live/test_thinking.py"),
)
# These need no database, but use Redis when there is one.
USE_REDIS = tuple(f"tests/site/test_{name}.py" for name in ("broker", "circuit", "consumers", "limits"))
# It compiles Master's kernel. The other workers have browser tests to get on with, so the kernel is compiled once.
FIRST = "tests/bots/test_master.py"


def uses_a_site(test):
    return "running_site" in test.fixturenames


def is_slow(test):
    return uses_a_site(test) or test.nodeid.startswith(SLOW)


def needs_servers(test):
    """Whether PostgreSQL or Redis could change the result. A test can also say so with the `servers` mark."""
    if test.nodeid.startswith(("tests/browser/", "tests/site/test_demo.py")):
        return False
    mark = test.get_closest_marker("django_db")
    commits = "transactional_db" in test.fixturenames or (mark and mark.kwargs.get("transaction"))
    if uses_a_site(test) or commits:
        return True
    uses_database = mark or {"db", "cast", "django_db_setup"} & set(test.fixturenames)
    return test.nodeid.startswith(USE_REDIS) or (uses_database and not test.nodeid.startswith(SQLITE_IS_ENOUGH))


def turn_of(tests):
    """For the tests of one file. Long files go first, so that no worker is left waiting at the end."""
    if tests[0].nodeid.startswith(FIRST):
        return 0
    if any(test.get_closest_marker("shared_site") for test in tests):
        return 1
    if any("browser" in test.fixturenames for test in tests):
        return 2
    return 3 if any(map(is_slow, tests)) else 4


def groups_of(tests):
    """By file. A group stays in one worker, and the files with a browser make two, so two browsers at most are open."""
    with_a_browser = dict.fromkeys(test.path for test in in_order(tests) if "chromium" in test.fixturenames)
    alone = {test.path: f"{test.path.parent.name}.{test.path.stem}" for test in tests}
    return alone | {path: f"browser{number % 2}" for number, path in enumerate(with_a_browser)}


def in_order(tests):
    files = {}
    for test in tests:
        files.setdefault(test.path, []).append(test)
    return [test for file in sorted(files.values(), key=turn_of) for test in file]
