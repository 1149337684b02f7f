"""Which lessons somebody has finished, and the table at which the last one is played."""

from accounts.models import User
from games.coach import tips
from games.display.drawing import draw
from games.live.modes import room_mode
from games.live.table import Table
from games.models import Ending, Kind, Match, Member
from games.practice.mode import Practice

from .course import FIRST_ROUND

KEY = "lessons"


def finished_by(user: User | None) -> list[str]:
    slugs = user.last_choices.get(KEY, {}).get("finished", []) if user else []
    return list(slugs)


def with_one_more(user: User, slug: str) -> dict[str, object]:
    return {"finished": sorted({*finished_by(user), slug})}


@room_mode
class FirstRound(Practice):
    kind, label = Kind.LESSON, Kind.LESSON.label

    def after_change(self, table: Table) -> None:
        tips.choose_tip(table)

    def after_match(self, table: Table, match: Match) -> None:
        if match.ending == Ending.FINISHED:
            for member in table.members.values():
                member.user.remember_unless_locked(KEY, with_one_more(member.user, FIRST_ROUND.slug))

    def what_next(self, table: Table, viewer: Member) -> str:
        return draw("learn/lessons/after_round.html")
