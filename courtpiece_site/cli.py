"""The `courtpiece` command: every manage.py subcommand, and `serve`."""

import os
import sys
from io import TextIOWrapper

import django
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line, load_command_class

from .serving.tuning import tune

# These run without settings, so they start quickly and never touch the data folder.
WITHOUT_DATABASE = ("check_record", "check_event", "bot", "arena", "puzzles")


def main() -> None:
    run(*sys.argv[1:])


def run(*arguments: str) -> None:
    # On Windows, output that is sent to a file would be in the system's code page, which may have no Urdu or Hindi.
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors=sys.stdout.errors)
    argv = ["courtpiece", *arguments]
    command = argv[1] if len(argv) > 1 else ""
    if command in WITHOUT_DATABASE:
        os.environ.pop("DJANGO_SETTINGS_MODULE", None)
        load_command_class("games", command).run_from_argv(argv)
        return
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "courtpiece_site.settings")
    try:
        # Left to Django, a bad setting would be reported with a traceback.
        django.setup()
    except ImproperlyConfigured as error:
        sys.exit(f"courtpiece: {error}")
    # It takes a quarter off the time of a first start's migrations.
    tune()
    execute_from_command_line(argv)


if __name__ == "__main__":
    main()
