"""Tournaments: who has entered, who meets whom, and the results. Standings are worked out from these."""

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.names import MAX_NAME
from games.rules import Rules

from .match import new_match_id, new_secret

MAX_EVENT_NAME = 60


class Event(models.Model):
    """Its row is the lock for every change to it. Whoever has its id can follow it."""

    id = models.CharField(max_length=16, primary_key=True, default=new_match_id)
    name = models.CharField(_("Name"), max_length=MAX_EVENT_NAME)
    named_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    """Who answers for the names in it, if they are reported."""
    club = models.ForeignKey("Club", models.SET_NULL, null=True, related_name="events")
    is_public = models.BooleanField(default=False)
    """The site's own, which is listed for everybody and has no organiser."""
    secret = models.CharField(max_length=64, default=new_secret, editable=False)
    """The keys in its table cards and personal links follow from this."""
    invitations = models.PositiveIntegerField(default=0)
    """Raised whenever its organisers change, so that a link to become one works once."""

    system = models.CharField(max_length=10)
    length = models.PositiveSmallIntegerField(default=0)
    """The number of rounds in a Swiss or a drive."""
    options = models.JSONField()
    expected = models.PositiveSmallIntegerField(default=16)
    """How many people the organiser expected."""
    is_online = models.BooleanField()
    shared_deals = models.BooleanField(default=False)
    with_computers = models.BooleanField(default=False)
    round_minutes = models.PositiveSmallIntegerField(default=0)
    """Online, a table begins no deal after this long."""

    starts_at = models.DateTimeField(null=True)
    """Null if it starts when an organiser says."""
    reminded = models.BooleanField(default=False)
    next_at = models.DateTimeField(null=True, db_index=True)
    """When the site begins it, pairs its next round or ends it. Null while a round is being played."""
    began_at = models.DateTimeField(null=True)
    ended_at = models.DateTimeField(null=True)
    called_off = models.BooleanField(default=False)
    version = models.PositiveIntegerField(default=0)
    changed_at = models.DateTimeField(default=timezone.now)

    class Meta:
        verbose_name, verbose_name_plural = _("Tournament"), _("Tournaments")
        indexes = [models.Index(fields=["starts_at"], condition=models.Q(ended_at=None), name="events_to_come")]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("event", args=[self.pk])

    @property
    def rules(self) -> Rules:
        return Rules.from_dict(self.options)

    @property
    def is_running(self) -> bool:
        return bool(self.began_at and not self.ended_at)


class Organiser(models.Model):
    event = models.ForeignKey(Event, models.CASCADE, related_name="organisers")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="organising")

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["event", "user"], name="once_an_organiser")]

    def __str__(self) -> str:
        return str(self.user)


class Entrant(models.Model):
    """A line of the standings: a pair, or in a drive one person."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="entrants")
    number = models.PositiveSmallIntegerField(null=True)
    """Their place in the draw, from 0. Null until they are drawn."""

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["event", "number"], name="one_of_each_entrant")]

    def __str__(self) -> str:
        return f"entrant {self.number} of {self.event_id}"


class EventPlayer(models.Model):
    """One person in a tournament, or a computer that makes up the numbers."""

    class State(models.TextChoices):
        ENTERED = "entered"
        HERE = "here"
        RESTING = "resting"
        LEFT = "left"
        REMOVED = "removed"
        REPLACED = "replaced"

    event = models.ForeignKey(Event, models.CASCADE, related_name="players")
    entrant = models.ForeignKey(Entrant, models.CASCADE, related_name="players")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="event_players")
    typed_name = models.CharField(max_length=MAX_NAME, blank=True)
    """With real cards, as the organiser gave it."""
    is_computer = models.BooleanField(default=False)
    state = models.CharField(max_length=10, choices=State, default=State.HERE)
    has_title = models.BooleanField(default=False)
    """A copy of what the final standings say, so that a profile need not work them out."""

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(
                fields=["event", "user"], condition=~models.Q(state="replaced"), name="once_in_an_event"
            )
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def name(self) -> str:
        if self.is_computer:
            return gettext("Computer")
        return self.typed_name or (self.user.name if self.user else gettext("Deleted player"))

    @property
    def is_here(self) -> bool:
        return self.state == self.State.HERE and not self.is_banned

    @property
    def has_a_seat(self) -> bool:
        """Online, somebody who is only absent can still come to their pair's table."""
        gone = (self.State.LEFT, self.State.REMOVED, self.State.REPLACED)
        return bool(self.user_id and self.state not in gone and not self.is_banned)

    @property
    def is_banned(self) -> bool:
        """A ban from the site does not keep anybody from real cards."""
        return bool(self.user and self.user.is_banned and not self.typed_name)


class EventRound(models.Model):
    event = models.ForeignKey(Event, models.CASCADE, related_name="rounds")
    number = models.PositiveSmallIntegerField()
    secret = models.CharField(max_length=64, default=new_secret, editable=False)
    """Of its shared deals. It must appear nowhere until the round has finished."""
    began_at = models.DateTimeField(default=timezone.now)
    finished_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["event", "number"], name="one_of_each_event_round")]

    def __str__(self) -> str:
        return f"round {self.number} of {self.event_id}"


class Fixture(models.Model):
    """One table of one round; or with a single side, those who have no table."""

    class Source(models.TextChoices):
        SITE = "site"
        """A match, or a forfeit by somebody who is out."""
        TABLE = "table"
        SCOREPAD = "scorepad"
        ORGANISER = "organiser"

    round = models.ForeignKey(EventRound, models.CASCADE, related_name="fixtures")
    number = models.PositiveSmallIntegerField()
    sides = models.JSONField()
    """Each is a list of entrants' numbers."""
    is_open = models.BooleanField(default=True)
    """It is a table, and has no result yet."""
    result = models.JSONField(default=dict)
    """Empty, or with one of a record's keys: "score", "forfeit" or "void"."""
    deals = models.JSONField(default=list)
    """On shared deals, as a record has them."""
    source = models.CharField(max_length=10, choices=Source, blank=True)
    disputed = models.BooleanField(default=False)

    match = models.OneToOneField("Match", models.SET_NULL, null=True, related_name="fixture")
    progress = models.PositiveSmallIntegerField(null=True)
    """The deal that its match has reached, or 0 while it waits for its players. Null until it has had a room."""
    scorepad = models.OneToOneField("Scorepad", models.SET_NULL, null=True, related_name="fixture")
    scorepad_version = models.PositiveIntegerField(default=0)
    """The last that was read."""

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["round", "number"], name="one_of_each_fixture")]
        indexes = [models.Index(fields=["round"], condition=models.Q(is_open=True), name="open_fixtures")]

    def __str__(self) -> str:
        return f"table {self.number}"

    @property
    def is_bye(self) -> bool:
        return len(self.sides) == 1

    def side_of(self, entrant: int | None) -> int | None:
        return next((side for side, entrants in enumerate(self.sides) if entrant in entrants), None)


class EventLine(models.Model):
    """A line of a tournament's log. It holds no names, so that a reset or a deletion reaches it."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="log")
    at = models.DateTimeField(default=timezone.now)
    kind = models.CharField(max_length=20)
    actor = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    facts = models.JSONField(default=dict)

    def __str__(self) -> str:
        return self.kind


class WeeklyEvent(models.Model):
    """The public tournament that the admin has set. There is at most one row."""

    name = models.CharField(max_length=MAX_EVENT_NAME)
    weekday = models.PositiveSmallIntegerField()
    """Monday is 0."""
    time = models.TimeField()
    """In the site's time zone."""
    preset = models.CharField(max_length=20)
    length = models.PositiveSmallIntegerField()
    shared_deals = models.BooleanField()

    def __str__(self) -> str:
        return self.name
