from django.apps import AppConfig
from django.conf import settings

from .config import paths


class SiteConfig(AppConfig):
    name = "courtpiece_site"

    def ready(self) -> None:
        from . import celery  # noqa: F401 (tasks are queued through this app)

        # Importing the settings creates nothing on disk, so what they name is made here.
        if not settings.DATABASE_URL:
            paths.prepare_data_folder()
        str(settings.SECRET_KEY)
