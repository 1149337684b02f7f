"""Times the admin's pages on a database filled by `courtpiece seed_matches`. It leaves nothing behind.

COURTPIECE_DATA_DIR=/some/folder python benchmarks/admin_lists.py
"""

import os
import time
from statistics import median

import django

RUNS = 5


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "courtpiece_site.settings")
    django.setup()
    from django.contrib import admin
    from django.db import transaction
    from django.test import Client

    from accounts.models import User
    from games.models import Match

    busiest = User.objects.get(username="seeded0")
    lists = [f"{model._meta.app_label}/{model._meta.model_name}/" for model in admin.site._registry]
    searches = [f"{name}/?q=seeded0" for name in ("accounts/user", "games/match", "games/ratingchange", "games/room")]
    others = ["games/match/?kind__exact=ranked", "games/match/?p=1000", f"accounts/user/{busiest.pk}/change/"]
    print(f"{Match.objects.count()} matches; the median of {RUNS} requests, rendering included")
    with transaction.atomic():
        client = Client(headers={"host": "localhost"})
        client.force_login(User.objects.create_superuser("benchmark"))
        for address in lists + searches + others:
            times = []
            for _run in range(RUNS):
                began = time.perf_counter()
                assert client.get(f"/admin/{address}").status_code == 200, address
                times.append(time.perf_counter() - began)
            print(f"{median(times) * 1000:6.0f} ms  /admin/{address}")
        transaction.set_rollback(True)


if __name__ == "__main__":
    main()
