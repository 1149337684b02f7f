"""Clubs, their people, and their ledgers."""

import secrets
from typing import Any

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from accounts.names import MAX_NAME

from .match import new_match_id

MAX_CLUB_NAME = 40


def new_link() -> str:
    return secrets.token_hex(10)


class Club(models.Model):
    """A family, a hostel or an office. Its row is the lock for changes to its people."""

    id = models.CharField(max_length=16, primary_key=True, default=new_match_id)
    name = models.CharField(_("Name"), max_length=MAX_CLUB_NAME)
    link = models.CharField(max_length=20, unique=True, default=new_link, editable=False)
    """The secret in its invitation."""
    admits_at_once = models.BooleanField(_("Anyone with the link joins at once"), default=False)
    setup = models.JSONField()
    """Of its tables, as a Room stores it."""
    rules_name = models.CharField(_("What you call these rules"), max_length=MAX_CLUB_NAME, blank=True)
    named_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    """Who answers for its name, if that is reported."""
    founded_at = models.DateTimeField(default=timezone.now)
    called_for_one_at = models.DateTimeField(null=True, editable=False)
    """When its members were last told that a table needs a fourth."""

    class Meta:
        verbose_name, verbose_name_plural = _("Club"), pgettext_lazy("of people", "Clubs")

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("club", args=[self.pk])

    @property
    def invitation(self) -> str:
        return reverse("club_link", args=[self.link])


class ClubPlayer(models.Model):
    """A name in a club's ledger: a member, somebody who was one, or a relative who never uses the site."""

    class State(models.TextChoices):
        ASKING = "asking"
        INVITED = "invited"
        MEMBER = "member"
        LEFT = "left"
        REMOVED = "removed"
        RELATIVE = "relative"

    club = models.ForeignKey(Club, models.CASCADE, related_name="players")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="club_players")
    """Null for a relative, and for somebody who has deleted their account."""
    relative_name = models.CharField(max_length=MAX_NAME, blank=True)
    state = models.CharField(max_length=10, choices=State)
    is_keeper = models.BooleanField(default=False)
    since = models.DateTimeField(default=timezone.now)
    named_at = models.DateTimeField(null=True)
    """When their name first stood in the club, which decides their number among namesakes. Null if it never has."""
    zone = models.CharField(max_length=64, blank=True, default="", db_default="")
    """That of their browser, for the times in a club night's message."""
    can_play_until = models.DateTimeField(null=True)

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["club", "user"], name="once_in_a_club")]

    def __str__(self) -> str:
        return self.name

    def save(self, *args: Any, **kwargs: Any) -> None:
        if self.named_at is None and self.state in (self.State.MEMBER, self.State.RELATIVE):
            self.named_at = timezone.now()
        super().save(*args, **kwargs)

    @property
    def name(self) -> str:
        return self.user.name if self.user else self.relative_name or gettext("Deleted player")

    @property
    def is_member(self) -> bool:
        return self.state == self.State.MEMBER


def _player() -> "models.ForeignKey[ClubPlayer | None, ClubPlayer | None]":
    return models.ForeignKey(ClubPlayer, models.DO_NOTHING, null=True, related_name="+", db_index=False)


class LedgerLine(models.Model):
    """One team's side of a result, worked out from its match or its scorepad, and again whenever that changes.

    A null player is the computer.
    """

    club = models.ForeignKey(Club, models.CASCADE, related_name="ledger", db_index=False)
    match = models.ForeignKey("Match", models.CASCADE, null=True, related_name="+")
    scorepad = models.ForeignKey("Scorepad", models.CASCADE, null=True, related_name="+")
    team = models.PositiveSmallIntegerField()
    at = models.DateTimeField()
    first, second, first_opponent, second_opponent = _player(), _player(), _player(), _player()

    won = models.PositiveSmallIntegerField()
    lost = models.PositiveSmallIntegerField()
    drawn = models.PositiveSmallIntegerField(default=0, db_default=0)
    """Each 1 or 0; all 0 for a match that was not finished."""
    points = models.PositiveSmallIntegerField()
    points_against = models.PositiveSmallIntegerField()
    rounds_won = models.PositiveSmallIntegerField()
    rounds_lost = models.PositiveSmallIntegerField()
    courts_given = models.PositiveSmallIntegerField()
    courts_taken = models.PositiveSmallIntegerField()
    last_court = models.PositiveSmallIntegerField(null=True)
    """The number of the last round in which this team gave a Court."""
    last_sweep = models.PositiveSmallIntegerField(null=True)
    """And of the last in which it played on, and took all thirteen."""
    among_people = models.BooleanField(default=True, db_default=True)
    """People played at least half of the rounds in each of the four seats."""
    in_parts = models.BooleanField(default=False, db_default=False)
    """These four did not play all of its rounds, so its `parts` say who is credited with the rounds and Courts."""

    class Meta:
        indexes = [
            models.Index(fields=["club", "-at"], name="ledger_by_date"),
            models.Index(fields=["club"], condition=models.Q(last_sweep__isnull=False), name="ledger_sweeps"),
        ]
        constraints = [
            models.UniqueConstraint(fields=["match", "team"], name="a_match_entered_once"),
            models.UniqueConstraint(fields=["scorepad", "team"], name="a_scorepad_entered_once"),
        ]

    def __str__(self) -> str:
        return f"team {self.team} of {self.match_id or self.scorepad_id}"


class LedgerPart(models.Model):
    """The rounds of a line that one set of four played. A null player is the computer."""

    line = models.ForeignKey(LedgerLine, models.CASCADE, related_name="parts")
    first, second, first_opponent, second_opponent = _player(), _player(), _player(), _player()

    rounds_won = models.PositiveSmallIntegerField()
    rounds_lost = models.PositiveSmallIntegerField()
    courts_given = models.PositiveSmallIntegerField()
    courts_taken = models.PositiveSmallIntegerField()
    last_court = models.PositiveSmallIntegerField(null=True)
    last_sweep = models.PositiveSmallIntegerField(null=True)

    def __str__(self) -> str:
        return f"part of line {self.line_id}"


class Strike(models.Model):
    """A keeper's word that a match or a scorepad does not count. It outlasts the lines, which are written afresh."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="strikes")
    match = models.ForeignKey("Match", models.CASCADE, null=True, related_name="+")
    scorepad = models.ForeignKey("Scorepad", models.CASCADE, null=True, related_name="+")
    by = models.ForeignKey(ClubPlayer, models.CASCADE, related_name="strikes")
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["club", "match"], name="a_match_struck_once"),
            models.UniqueConstraint(fields=["club", "scorepad"], name="a_scorepad_struck_once"),
        ]

    def __str__(self) -> str:
        return f"strike of {self.match_id or self.scorepad_id}"
