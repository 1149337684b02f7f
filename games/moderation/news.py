"""What people are told of a moderator's actions."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.models import Match, Notice, Room, Scorepad
from games.notices.news import News


@dataclass(frozen=True)
class Announcement(News):
    """To a room, or to the whole site. Its `reason` is the message."""

    length: timedelta
    event = "notice"
    words = _("From the moderators")
    gives_a_reason = False

    def topic(self) -> str:
        return f"announcement {self.reason}"

    def as_notice(self) -> Notice:
        notice = super().as_notice()
        notice.expires_at = timezone.now() + self.length
        return notice


class LockNews(News):
    true_for = timedelta(hours=1)

    def topic(self) -> str:
        return "lock"


class Locked(LockNews):
    event = "locked"
    words = _("A moderator has locked this room.")


class Unlocked(LockNews):
    event = "unlocked"
    words = _("A moderator has unlocked this room.")


@dataclass(frozen=True)
class SentOut(News):
    """It outlasts the room, which is no longer open to the reader."""

    room: Room

    def detail(self) -> str:
        return self.room.code


class Removed(SentOut):
    event = "removed"
    words = _("A moderator removed you from room %(detail)s.")


class RemovedFromRanked(SentOut):
    event = "removed_ranked"
    words = _("A moderator removed you from a ranked match. It counts as leaving it.")


class RoomClosed(SentOut):
    event = "closed"
    words = _("A moderator closed room %(detail)s.")


class MessageRemoved(News):
    event = "message_removed"
    words = _("A moderator removed one of your messages.")


@dataclass(frozen=True)
class Muted(News):
    until: datetime | None
    event = "muted"
    words = _("A moderator has muted you until %(until)s.")

    def topic(self) -> str:
        return "mute"

    def as_notice(self) -> Notice:
        notice = super().as_notice()
        notice.until, notice.expires_at = self.until, self.until or notice.expires_at
        return notice


class MuteLifted(News):
    event = "lifted_mute"
    words = _("A moderator has lifted your mute.")

    def topic(self) -> str:
        return "mute"


class BanLifted(News):
    event = "lifted_ban"
    words = _("A moderator has lifted your ban.")


class QueueBanLifted(News):
    event = "lifted_queue_ban"
    words = _("A moderator has lifted your bar from ranked play.")


class NameReset(News):
    event = "renamed"
    words = _("A moderator reset your name. You can choose another in Settings.")

    def link(self) -> str:
        return reverse("settings")


@dataclass(frozen=True)
class UsernameReset(News):
    username: str
    event = "handle_reset"
    words = _("A moderator reset your name and your username. From now on, sign in as %(detail)s.")

    def detail(self) -> str:
        return self.username


class ResetLinkMade(News):
    event = "reset_link"
    words = _("An admin made a link with which your password can be reset. If you did not ask, tell them.")


@dataclass(frozen=True)
class MatchVoided(News):
    match: Match
    event = "voided"
    words = _("A moderator voided one of your ranked matches. What it did to your rating has been undone.")

    def link(self) -> str:
        return self.match.get_absolute_url()


@dataclass(frozen=True)
class ScorepadReset(News):
    pad: Scorepad
    event = "scorepad_reset"
    words = _("A moderator reset the names on one of your scorepads.")

    def link(self) -> str:
        return self.pad.get_absolute_url()
