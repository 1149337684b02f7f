"""Which lessons somebody has finished, and the table at which the last one is played."""

from django.db import transaction

from accounts.models import User
from games.coach import tips
from games.display.drawing import draw
from games.live.modes import room_mode
from games.live.table import Table
from games.models import Ending, Kind, Member
from games.practice.mode import Practice

from .course import FIRST_ROUND, LESSONS, Lesson

KEY = "lessons"


def finished_by(user: User | None) -> set[str]:
    if user is None:
        return set()
    rounds = user.participations.filter(match__kind=Kind.LESSON, match__ending=Ending.FINISHED)
    return stored_for(user) | ({FIRST_ROUND.slug} if rounds.exists() else set())


def next_lesson(finished: set[str]) -> Lesson | None:
    return next((lesson for slug, lesson in LESSONS.items() if slug not in finished), None)


@transaction.atomic
def finish(user: User, slugs: set[str]) -> None:
    if slugs and (locked := User.lock(user.pk)):
        locked.remember(KEY, {"finished": sorted(stored_for(locked) | slugs)})


def stored_for(user: User) -> set[str]:
    return set(user.last_choices.get(KEY, {}).get("finished", []))


@room_mode
class FirstRound(Practice):
    kind, label = Kind.LESSON, Kind.LESSON.label
    can_claim = can_finish_round = can_change_levels = False

    def after_change(self, table: Table) -> None:
        tips.choose_tip(table)

    def what_next(self, table: Table, viewer: Member) -> str:
        return draw("learn/lessons/after_round.html")
