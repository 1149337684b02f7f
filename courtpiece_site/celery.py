"""The Celery app: `celery -A courtpiece_site worker`, `celery -A courtpiece_site beat`."""

import os
from typing import Any

from celery import Celery
from celery.app.amqp import AMQP
from celery.signals import worker_init
from kombu import Connection

from .core.database import limit_waits

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "courtpiece_site.settings")
# The web process runs Django's checks; in a worker they would only slow the start.
os.environ.setdefault("CELERY_SKIP_CHECKS", "1")


class PromptConnection(Connection):
    """Tries a lost broker again every second. Celery would back off to half a minute, with every table waiting."""

    def ensure_connection(self, *args: Any, **kwargs: Any) -> Any:
        every_second: dict[str, Any] = {"interval_start": 1, "interval_step": 0, "interval_max": 1}
        return super().ensure_connection(*args, **every_second | kwargs)

    def collect(self, *args: Any, **kwargs: Any) -> None:
        """Forget a lost connection's channel too.

        Celery goes on to close the connection. If a countdown was pending, the channel would try to hand it back
        through the transport that has just been taken apart, and the worker would die. The sweeper resends it.
        """
        try:
            super().collect(*args, **kwargs)
        finally:
            self._default_channel = None


class PromptBroker(AMQP):
    Connection = PromptConnection


app = Celery("courtpiece", amqp=PromptBroker)
app.config_from_object("django.conf:settings", namespace="CELERY")
# Otherwise only the importing thread would find this app.
app.set_default()


@worker_init.connect
def prepare_worker(**kwargs: Any) -> None:
    limit_waits()
