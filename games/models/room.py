"""Rooms, and who is in them now."""

import secrets
from datetime import datetime

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

# No 0/O, 1/I/L, 2/Z, 5/S, 8/B or U/V, so that a code survives being read out or copied by hand.
CODE_ALPHABET = "34679ACDEFGHJKMNPQRTWXY"
CODE_LENGTH = 6


def new_code() -> str:
    return "".join(secrets.choice(CODE_ALPHABET) for _place in range(CODE_LENGTH))


class Kind(models.TextChoices):
    SOLO = "solo", _("Against the computer")
    FRIENDS = "friends", _("With friends")
    OPEN = "open", _("Open table")
    RANKED = "ranked", _("Ranked")
    CLUB = "club", _("At a club")
    DAILY = "daily", _("Daily deals")
    PRACTICE = "practice", _("Practice")
    LESSON = "lesson", _("Your first round")
    EVENT = "event", _("Tournament")
    SHARED = "shared", _("Tournament, on shared deals")


class Speed(models.TextChoices):
    RELAXED = "relaxed", _("Relaxed")
    NORMAL = "normal", _("Normal")
    FAST = "fast", _("Fast")


class Room(models.Model):
    """Where matches are played, one after another. Its row is the lock for all that happens in it."""

    code = models.CharField(_("Room code"), max_length=CODE_LENGTH, unique=True, default=new_code)
    kind = models.CharField(_("Kind"), max_length=10, choices=Kind)
    host = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    match = models.ForeignKey("Match", models.SET_NULL, null=True, related_name="+")
    """The match on the table, running or just ended; null in the lobby."""

    rules = models.JSONField()
    toss = models.BooleanField(default=False)
    level = models.CharField(max_length=10)
    team_levels = models.JSONField(null=True)
    """By team, if the two teams' computers play at different levels. It then takes the place of `level`."""
    speed = models.CharField(max_length=10, choices=Speed, default=Speed.NORMAL)
    clock = models.PositiveSmallIntegerField(default=0)
    """Seconds a turn; 0 for no clock."""
    locked = models.BooleanField(default=False)
    locked_by_staff = models.BooleanField(default=False)
    """A lock that the host cannot open."""
    watchers_allowed = models.BooleanField(default=False)
    listed = models.BooleanField(default=False)
    """Play online may bring anybody here, to take a computer's seat."""
    was_listed = models.BooleanField(default=False, db_default=False)
    """It has been, so anybody may know its code."""
    club = models.ForeignKey("Club", models.SET_NULL, null=True, related_name="rooms")

    version = models.PositiveBigIntegerField(default=0)
    """Raised by one with every change, and carried by every broadcast."""
    rearranged_in = models.PositiveBigIntegerField(default=0, db_default=0)
    """The last version that was more than a move. A process that knows the table since then need not read it all."""
    sockets_in = models.CharField(max_length=16, blank=True, default="", db_default="")
    """The web process that has all of the room's sockets, if one has. It can tell them of a change directly."""
    due_at = models.DateTimeField(null=True, db_index=True)
    """When the room next needs a worker."""
    leased_until = models.DateTimeField(null=True)
    """Until then the sweeper does not hand the room out again."""
    created_at = models.DateTimeField(default=timezone.now)
    changed_at = models.DateTimeField(default=timezone.now)
    closed_at = models.DateTimeField(null=True)
    forgiven_until = models.DateTimeField(null=True)
    """The end of the last outage that was made up for here, so that none is counted twice."""
    set_aside_at = models.DateTimeField(null=True)
    """Since when what is stored for this room could not be read. Workers leave it alone."""
    set_aside_for = models.CharField(max_length=300, blank=True, default="")

    class Meta:
        verbose_name, verbose_name_plural = _("Room"), _("Rooms")

    def __str__(self) -> str:
        return self.code

    def get_absolute_url(self) -> str:
        return reverse("table", args=[self.code])

    @property
    def levels(self) -> tuple[str, str]:
        """Of each team's computers."""
        return (self.team_levels[0], self.team_levels[1]) if self.team_levels else (self.level, self.level)


class Seat(models.Model):
    """Who sits in one of a room's four places now. With no user, the computer does."""

    room = models.ForeignKey(Room, models.CASCADE, related_name="seats")
    number = models.PositiveSmallIntegerField()
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="seats")
    participant = models.ForeignKey("Participant", models.SET_NULL, null=True, related_name="+")

    held_since = models.DateTimeField(null=True)
    """Since when the computer has been holding the seat for its absent owner."""
    timeouts = models.PositiveSmallIntegerField(default=0)
    """Turns running on which the clock ran out. Only a move of their own clears it."""
    ready = models.BooleanField(default=False)
    """Has pressed Continue on the scoreboard."""
    promised_to = models.ForeignKey("Member", models.SET_NULL, null=True, related_name="+")
    """The watcher to whom its player is giving it when the round ends."""

    # In a ranked match.
    absent_since = models.DateTimeField(null=True)
    absent_seconds = models.FloatField(default=0)
    """In all, before the present absence."""
    behind_when_absent = models.BooleanField(default=False)
    """The team was behind when the present absence began."""
    resigns_in_round = models.PositiveSmallIntegerField(null=True)
    """An offer to resign stands for the round in which it was made."""

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["room", "number"], name="one_of_each_seat"),
            models.UniqueConstraint(fields=["room", "user"], name="one_seat_a_user"),
        ]

    def __str__(self) -> str:
        return f"seat {self.number}"

    @property
    def computer_plays(self) -> bool:
        return self.user_id is None or self.held_since is not None


class Member(models.Model):
    """Somebody who has come into a room: a player if a Seat names them, otherwise a watcher."""

    room = models.ForeignKey(Room, models.CASCADE, related_name="members")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="memberships")
    language = models.CharField(max_length=10, default="en")
    offline_since = models.DateTimeField(null=True, default=timezone.now)
    excused_until = models.DateTimeField(null=True)
    """If it was the site that dropped their socket: the time that they have to come back."""
    wants_seat = models.BooleanField(default=False)
    """Waits for a seat: for the host's consent, or at a club's table for their turn."""
    place_since = models.DateTimeField(null=True)
    """Since when they have had their seat, or have been waiting for one."""
    dropped_in_at = models.DateTimeField(null=True)
    """When they first came, if the room had by then been opened to anyone. It is not their room."""
    namesake = models.PositiveSmallIntegerField(default=1, db_default=1)
    """The number that their name has in the room's club, if it is a club's."""
    removed = models.BooleanField(default=False)
    """Sent out, and may not come back."""
    removed_by_staff = models.BooleanField(default=False, db_default=False)
    left = models.BooleanField(default=False)
    """Went by choice. The row stays, so that their tally, mutes and name are there if they return."""
    unseated = models.BooleanField(default=False)
    """The host took their seat away. They stay in the room even if it allows no watchers."""
    muted = models.JSONField(default=list)
    """Ids of the users whose messages this member does not want."""
    wins = models.PositiveIntegerField(default=0)
    """Matches won in this room."""
    draws = models.PositiveIntegerField(default=0, db_default=0)
    browsers = models.JSONField(null=True)
    """Those in which they have had the table open since the match began, each as `browser_of` names it."""

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["room", "user"], name="one_member_a_user")]

    def __str__(self) -> str:
        return str(self.user)

    @property
    def online(self) -> bool:
        return self.offline_since is None

    def counted_from(self, since: datetime) -> datetime:
        """When a wait that began at `since` starts to count against them."""
        return max(since, self.excused_until or since)


class Connection(models.Model):
    """An open socket. It is a lease that its process renews, since a killed one says no goodbye."""

    channel = models.CharField(max_length=100, primary_key=True)
    member = models.ForeignKey(Member, models.CASCADE, related_name="connections")
    browser = models.CharField(max_length=12, blank=True, default="", db_default="")
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return self.channel
