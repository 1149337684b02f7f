import os
from typing import Any

from django.contrib.auth.management.commands import createsuperuser
from django.core.management.base import CommandError
from django.db import IntegrityError

from courtpiece_site.management.data_folder import migrate


class Command(createsuperuser.Command):
    help = "Create an admin, who signs in at /admin/. The e-mail address is optional."
    requires_migrations_checks = False

    def handle(self, *args: Any, **options: Any) -> None:
        # It may be run before the site's first start.
        migrate()
        if not options["interactive"] and options["email"] is None:
            options["email"] = os.environ.get("DJANGO_SUPERUSER_EMAIL", "")
        try:
            super().handle(*args, **options)
        except IntegrityError:
            raise CommandError("another account has that username or e-mail address.") from None
