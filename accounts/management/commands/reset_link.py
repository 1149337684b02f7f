from typing import Any

from allauth.account.forms import default_token_generator
from allauth.account.utils import user_pk_to_url_str
from django.core.management.base import BaseCommand, CommandError, CommandParser

from accounts.adapter import reset_url
from accounts.models import User


class Command(BaseCommand):
    help = "Print a link with which an account can set a new password. It works once, within three days."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name", metavar="NAME", help="the account's username or e-mail address")

    def handle(self, *args: str, name: str, **options: Any) -> None:
        user = User.by_handle(name) or User.objects.exclude(email="").filter(email__iexact=name.strip()).first()
        if user is None:
            raise CommandError(f"no account has the username or address {name!r}.")
        self.stdout.write(reset_url(None, f"{user_pk_to_url_str(user)}-{default_token_generator.make_token(user)}"))
