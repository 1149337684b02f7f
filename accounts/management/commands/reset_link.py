from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from accounts.adapter import new_reset_path
from accounts.models import User
from courtpiece_site.core.addresses import trusted_origin


class Command(BaseCommand):
    help = "Print a link with which an account can set a new password. It works once, within three days."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name", metavar="NAME", help="the account's username or e-mail address")

    def handle(self, *args: str, name: str, **options: Any) -> None:
        user = User.by_login(name)
        if user is None:
            raise CommandError(f"no account has the username or address {name!r}.")
        self.stdout.write(trusted_origin(None) + new_reset_path(user))
