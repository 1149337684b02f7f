from datetime import datetime

from django.db import models


class Heartbeat(models.Model):
    """When something that recurs last happened: a sign of life, or a sweep."""

    name = models.CharField(max_length=100, primary_key=True)
    at = models.DateTimeField()

    def __str__(self) -> str:
        return self.name

    @staticmethod
    def beat(name: str, at: datetime) -> None:
        # An update needs no transaction, so a process that freezes here holds no lock.
        if not Heartbeat.objects.filter(name=name).update(at=at):
            Heartbeat.objects.bulk_create(
                [Heartbeat(name, at)], update_conflicts=True, update_fields=["at"], unique_fields=["name"]
            )
