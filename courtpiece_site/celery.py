"""The Celery app: `celery -A courtpiece_site worker`, `celery -A courtpiece_site beat`."""

import os

from celery import Celery

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "courtpiece_site.settings")
# The web process runs Django's checks; in a worker they would only slow the start.
os.environ.setdefault("CELERY_SKIP_CHECKS", "1")

app = Celery("courtpiece")
app.config_from_object("django.conf:settings", namespace="CELERY")
# Otherwise only the importing thread would find this app.
app.set_default()
