"""Which lessons somebody has finished, and the table at which the last one is played."""

from typing import Any

from django.db import transaction
from django.dispatch import receiver

from accounts.models import User
from accounts.signals import guest_absorbed
from games.coach import tips
from games.display.drawing import draw
from games.live.modes import room_mode
from games.live.table import Table
from games.models import Ending, Kind, Member
from games.practice.mode import Practice

from .course import FIRST_ROUND

KEY = "lessons"


def finished_by(user: User | None) -> set[str]:
    if user is None:
        return set()
    rounds = user.participations.filter(match__kind=Kind.LESSON, match__ending=Ending.FINISHED)
    return _stored(user) | ({FIRST_ROUND.slug} if rounds.exists() else set())


@transaction.atomic
def finish(user: User, slugs: set[str]) -> None:
    if slugs and (locked := User.lock(user.pk)):
        locked.remember(KEY, {"finished": sorted(_stored(locked) | slugs)})


def _stored(user: User) -> set[str]:
    return set(user.last_choices.get(KEY, {}).get("finished", []))


@receiver(guest_absorbed)
def hand_over(guest: User, user: User, **kwargs: Any) -> None:
    finish(user, _stored(guest))


@room_mode
class FirstRound(Practice):
    kind, label = Kind.LESSON, Kind.LESSON.label

    def after_change(self, table: Table) -> None:
        tips.choose_tip(table)

    def what_next(self, table: Table, viewer: Member) -> str:
        return draw("learn/lessons/after_round.html")
