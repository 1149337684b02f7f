import shutil
import socket
import sys
from ipaddress import ip_address
from pathlib import Path
from typing import Any

import watchfiles
from django.conf import settings
from django.contrib.auth import get_user_model
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import DatabaseError, connection

from courtpiece_site import cli
from courtpiece_site.config import paths
from courtpiece_site.core import addresses
from courtpiece_site.management.data_folder import migrate, sole_use
from courtpiece_site.serving import embedded


class Command(BaseCommand):
    help = "Migrate, then run the whole site in one process: Daphne, a Celery worker and beat."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets phones on your network join")
        parser.add_argument("--port", type=int, default=8000, help="8000 by default; 0 picks a free one")
        parser.add_argument("--reload", action="store_true", help="start again whenever a file of the site changes")

    def handle(self, *args: str, host: str, port: int, reload: bool = False, **options: Any) -> None:
        if reload:
            serve_and_reload(*free_address(host, port))
            return
        with sole_use():
            self.serve(*free_address(host, port))

    def serve(self, host: str, port: int) -> None:
        try:
            self.saved = migrate()
            self.has_admin = get_user_model().objects.filter(is_superuser=True).exists()
        except DatabaseError as error:
            raise CommandError(f"cannot use the database: {' '.join(str(error).split())}") from None
        connection.close()
        # The servers' own connections have timeouts, which a migration must not have.
        if close_pool := getattr(connection, "close_pool", None):
            close_pool()

        everywhere = ip_address(host).is_unspecified
        if everywhere or not addresses.is_local(host):
            outside = addresses.network_address() if everywhere else host
            settings.NETWORK_URL = addresses.url_of(outside, port) if outside else ""
            # Phones come by any of this computer's names and addresses.
            settings.ALLOWED_HOSTS += [outside or host] if settings.CONFIGURED_HOSTS else ["*"]
        else:
            settings.ALLOWED_HOSTS += [host]
        url = addresses.url_of("127.0.0.1" if everywhere else host, port)
        if not embedded.run(host, port, on_ready=lambda: self.greet(url)):
            raise CommandError(f"cannot listen on port {port}. Choose another with --port.")

    def greet(self, url: str) -> None:
        self.stdout.write(f"Court Piece is ready at {url}/")
        if shared := settings.PUBLIC_URL or settings.NETWORK_URL:
            self.stdout.write(f"Other devices can open {shared}/")
        else:
            self.stdout.write("To let phones on your network join, add --host 0.0.0.0")
        if self.saved:
            self.stdout.write(f"The database was upgraded. As it was before, it is in {self.saved}")
        if not self.has_admin:
            # scripts/run does not put the command on the PATH.
            program = "courtpiece" if shutil.which("courtpiece") else Path(sys.executable).with_name("courtpiece")
            self.stdout.write(f"There is no admin yet. Run `{program} createsuperuser`, then open {url}/admin/")
        self.stdout.write("Ctrl-C stops it.")
        self.stdout.flush()


def serve_and_reload(host: str, port: int) -> None:
    # Templates and static files too, since what is drawn from them is cached for the life of the process.
    folders = [paths.PACKAGE, *(paths.PACKAGE.parent / name for name in ("accounts", "games"))]
    folders += [paths.ASSETS / name for name in ("templates", "static")]
    # A function and not a command line, since watchfiles does not undo a command's quoting on Windows.
    watchfiles.run_process(*folders, target=cli.run, args=("serve", "--host", host, "--port", str(port)))


def free_address(host: str, port: int) -> tuple[str, int]:
    """The numeric address to listen on, checked before anything slow has started."""
    if not 0 <= port <= 65535:
        raise CommandError("the port must be from 0 to 65535.")
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        with socket.create_server((host.strip("[]"), port), family=family) as trial:
            host, port = trial.getsockname()[:2]
    except (OSError, TypeError) as error:
        reason = str(getattr(error, "strerror", error)).split(" (")[0]
        raise CommandError(f"cannot listen on {host}, port {port} ({reason}). Try another --port or --host.") from None
    return host, port
