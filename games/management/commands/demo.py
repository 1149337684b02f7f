import secrets
from random import Random
from typing import Any

from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError
from django.db import connection, transaction

from accounts.models import User
from games.samples import demo


class Command(BaseCommand):
    help = "Fill a fresh site with invented players, matches, a review and a case, so that every page can be looked at."

    def handle(self, *args: str, **options: Any) -> None:
        if User._meta.db_table in connection.introspection.table_names() and User.objects.exists():
            raise CommandError("this site already has players. Use an empty one, with COURTPIECE_DATA_DIR.")
        call_command("migrate", verbosity=0)
        password, rng = secrets.token_urlsafe(9), Random(0)
        with transaction.atomic():
            demo.fill(password, rng)
        self.stderr.write("Reviewing a match. The first time, Master takes a minute to compile.")
        try:
            demo.review_one(rng)
        except ImportError:
            self.stderr.write("Master cannot run here, so there is no review.")
        player = next(iter(demo.PLAYERS))
        self.stdout.write(f"Sign in as {player}, or as the admin, {demo.ADMIN}. Everyone's password is {password}")
