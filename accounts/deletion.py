"""Deleting a user who asks for it, and guests whom nothing needs."""

from datetime import datetime

from django.db import transaction
from django.db.models import Exists, OuterRef

from courtpiece_site.core.database import all_or_nothing

from .models import IDLE_GUESTS_KEPT, User
from .sessions import close_sockets
from .user_data import features, lock_all_data

BATCH = 500


@all_or_nothing()
def delete_user(user_id: int) -> None:
    user = User.require_lock(user_id)
    lock_all_data([user_id], ending=user_id)
    close_sockets(user_id)
    for feature in features():
        feature.delete(user)
    user.delete()


def delete_idle_guests(now: datetime) -> None:
    needed = [Exists(rows) for feature in features() for rows in feature.rows_needing(OuterRef("pk"))]
    idle = User.objects.filter(*(~each for each in needed), is_guest=True, date_joined__lt=now - IDLE_GUESTS_KEPT)
    found = list(idle.values_list("pk", flat=True)[:BATCH])
    with transaction.atomic():
        # Locked and then asked about again, so that a guest who is just joining something is left alone.
        locked = User.objects.select_for_update(skip_locked=True).filter(pk__in=found).values_list("pk", flat=True)
        idle.filter(pk__in=list(locked)).delete()
