from django.apps import AppConfig


class SiteConfig(AppConfig):
    name = "courtpiece_site"

    def ready(self) -> None:
        from . import celery  # noqa: F401 (tasks are queued through this app)
