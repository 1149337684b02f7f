from django.apps import AppConfig
from django.conf import settings


class SiteConfig(AppConfig):
    name = "courtpiece_site"

    def ready(self) -> None:
        from . import celery  # noqa: F401 (tasks are queued through this app)

        if settings.DATABASE_URL:
            from psycopg_pool.base import AttemptWithBackoff

            # The pool has no option for this, and would go on waiting for minutes after PostgreSQL was back.
            AttemptWithBackoff.INITIAL_DELAY, AttemptWithBackoff.DELAY_BACKOFF = 0.4, 1.0
