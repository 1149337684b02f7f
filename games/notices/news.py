"""What a kind of news is. Each feature has its own kinds, in its `news.py`."""

from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import ClassVar

from django.utils import timezone
from django.utils.safestring import SafeString
from django_stubs_ext import StrOrPromise

from games.display.drawing import isolated, sentence
from games.display.times import local_time
from games.models import Notice, Room
from games.models.moderation import MAX_DETAIL

KEPT = timedelta(days=30)
SOON_OUT_OF_DATE = timedelta(minutes=30)
"""For what happened in a room or a queue."""

KINDS: dict[str, type["News"]] = {}
"""By event."""


@dataclass(frozen=True)
class News:
    """Something to tell a person. It is stored as a `Notice`, and worded in the language of whoever reads it."""

    event: ClassVar[str]
    """The name under which it is stored: twenty characters at most. Stored notices have it, so it must never change."""
    words: ClassVar[StrOrPromise]
    """One or two sentences, which may hold %(detail)s and %(other)s. Its `time` is %(until)s, %(day)s or %(clock)s."""
    true_for: ClassVar[timedelta] = KEPT
    gives_a_reason: ClassVar[bool] = True
    """Whether `reason` is shown as a reason, or is itself the message."""
    push_kind: ClassVar[str] = ""
    """A `PushKind`, if it is worth a notification."""
    answers: ClassVar[tuple[tuple[str, StrOrPromise], ...]] = ()
    """If it asks something: each button's value and label. The value is posted to `answer_at`, as "answer"."""
    always_shown: ClassVar[bool] = False
    """Even on a page that has the same buttons, since it says something that the page does not."""
    takes_there: ClassVar[bool] = False
    """Whether a page that is open when it comes goes to its link, unless the reader is typing or playing people."""

    reason: str = field(default="", kw_only=True)
    """A moderator's own words, if there are any."""

    def __init_subclass__(cls) -> None:
        if "event" in vars(cls):
            if cls.event in KINDS:
                raise ValueError(f"there is already a kind of news called {cls.event!r}")
            KINDS[cls.event] = cls

    def detail(self) -> str:
        """What stands for %(detail)s in its words, such as a name. Only its first 200 characters are kept."""
        return ""

    def other(self) -> str:
        """What stands for %(other)s, if the words need a second name."""
        return ""

    def time(self) -> datetime | None:
        return None

    def true_until(self) -> datetime:
        return timezone.now() + self.true_for

    def answer_at(self) -> str:
        return ""

    def link(self) -> str:
        """The address of the page at which the reader can act on it."""
        return ""

    def topic(self) -> str:
        """News with a topic replaces that person's earlier news with the same topic."""
        return ""

    def as_notice(self) -> Notice:
        return Notice(
            event=self.event,
            text=self.reason,
            detail=f"{self.detail()}\n{self.other()}".removesuffix("\n")[:MAX_DETAIL],
            until=self.time(),
            answer_at=self.answer_at(),
            link=self.link(),
            topic=self.topic(),
            expires_at=self.true_until(),
        )


def headline_of(notice: Notice) -> SafeString:
    """In the language that is active."""
    detail, _newline, other = notice.detail.partition("\n")
    styles = {"until": "moment", "day": "day", "clock": "clock"}
    times = {name: local_time(notice.until, style) if notice.until else "" for name, style in styles.items()}
    return sentence(str(KINDS[notice.event].words), detail=isolated(detail), other=isolated(other), **times)


@dataclass(frozen=True)
class RoomNews(News):
    """News of somebody's place in a room. Send it while that room is being edited, and its pages show it at once."""

    room: Room
    true_for = SOON_OUT_OF_DATE

    def detail(self) -> str:
        return self.room.code

    def link(self) -> str:
        return self.room.get_absolute_url()

    def topic(self) -> str:
        return f"room {self.room.pk}"

    def as_notice(self) -> Notice:
        notice = super().as_notice()
        notice.room = self.room
        return notice
