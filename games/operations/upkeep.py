"""What the site does for itself: a daily backup, and notes of what failed."""

import logging
from datetime import datetime, timedelta
from typing import Any

from django.db import connection
from django.dispatch import receiver

from accounts.signals import mail_tried
from courtpiece_site.core import backups
from games.live.registry import sweep
from games.models import JobResult, Lateness

log = logging.getLogger(__name__)

BACKUP, BACKUP_BY_HAND, MAIL = "backup", "backup by hand", "mail"
DAY = timedelta(days=1)


@sweep(every=timedelta(hours=1))
def back_up_daily(now: datetime) -> None:
    """The files say when one is due, so a failed backup is tried again within the hour."""
    if connection.vendor != "sqlite" or any(now - DAY < at <= now for at in backups.stored(backups.DAILY)):
        return
    try:
        backups.make(backups.DAILY)
    except backups.BackupError as error:
        log.error("The daily backup failed: %s", error)
        JobResult.note(BACKUP, error)
    else:
        backups.remove_old(now)
        JobResult.note(BACKUP)


@sweep(every=timedelta(hours=1))
def forget_old_lateness(now: datetime) -> None:
    Lateness.objects.filter(at__lt=now - DAY).delete()


@receiver(mail_tried)
def note_mail(error: object, **kwargs: Any) -> None:
    JobResult.note(MAIL, error)
