"""Reports, the cases that gather them, what players are told, and the log of what staff did."""

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

MAX_REASON, MAX_DETAIL = 300, 200


class Case(models.Model):
    """All the reports on one person, until a moderator closes it."""

    class State(models.TextChoices):
        OPEN = "open", _("Not yet decided")
        RESOLVED = "resolved", _("Resolved")
        DISMISSED = "dismissed", _("Dismissed")

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="cases")
    name = models.CharField(_("Player"), max_length=200)
    """As it was when the case opened, since a name can be changed and an account deleted."""
    state = models.CharField(max_length=10, choices=State, default=State.OPEN)
    opened_at = models.DateTimeField(default=timezone.now)
    verdict = models.CharField(max_length=MAX_REASON, blank=True)

    class Meta:
        verbose_name, verbose_name_plural = _("Case"), _("Cases")
        constraints = [models.UniqueConstraint(fields=["user"], condition=models.Q(state="open"), name="one_open_case")]
        indexes = [models.Index(fields=["state", "-id"], name="cases_by_state")]

    def __str__(self) -> str:
        return self.name


class Report(models.Model):
    class Kind(models.TextChoices):
        ABUSE = "abuse", _("Abuse")
        CHEATING = "cheating", _("Cheating or collusion")
        STALLING = "stalling", _("Stalling")
        NAME = "name", _("An offensive name")

    case = models.ForeignKey(Case, models.CASCADE, related_name="reports")
    reporter = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    kind = models.CharField(max_length=10, choices=Kind)
    note = models.CharField(max_length=MAX_REASON, blank=True)
    name = models.CharField(max_length=200)
    """The reported person's, at the time."""
    room = models.ForeignKey("Room", models.SET_NULL, null=True, related_name="reports")
    match = models.ForeignKey("Match", models.SET_NULL, null=True, related_name="+")
    club = models.ForeignKey("Club", models.SET_NULL, null=True, related_name="+")
    scorepad = models.ForeignKey("Scorepad", models.SET_NULL, null=True, related_name="+")
    event = models.ForeignKey("Event", models.SET_NULL, null=True, related_name="+")
    named = models.CharField(max_length=MAX_REASON, blank=True)
    """What that club, scorepad or tournament was called at the time."""
    round = models.PositiveSmallIntegerField(null=True)
    message_id = models.BigIntegerField(null=True)
    """The line of `chat` that was reported."""
    chat = models.JSONField(default=list)
    """A copy of the chat around it, which outlasts the purge: {"id", "name", "text", "at", "theirs"}."""
    at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.get_kind_display()


class Notice(models.Model):
    """Word from the moderators or the site: to one user, to one room, or with neither, to everyone."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="notices")
    room = models.ForeignKey("Room", models.CASCADE, null=True, related_name="+", verbose_name=_("Room"))
    event = models.CharField(max_length=20)
    """Its kind of `News`, which gives each reader the words in their own language."""
    link = models.CharField(max_length=200, blank=True, default="", db_default="")
    answer_at = models.CharField(max_length=200, blank=True, default="", db_default="")
    """Where its buttons send the reader's answer, if it asks something."""
    topic = models.CharField(max_length=20 + MAX_REASON, blank=True, default="", db_default="")
    """A later notice with the same topic replaces it."""
    detail = models.CharField(max_length=MAX_DETAIL, blank=True)
    until = models.DateTimeField(null=True)
    """The time that it tells of, such as when a sanction ends or a club night begins."""
    text = models.CharField(_("Notice"), max_length=MAX_REASON)
    """A moderator's words; empty if it is the site that tells."""
    expires_at = models.DateTimeField(db_index=True)
    seen_by = models.ManyToManyField(settings.AUTH_USER_MODEL, related_name="+")

    class Meta:
        verbose_name, verbose_name_plural = _("Notice"), _("Notices")

    def __str__(self) -> str:
        return self.text


class LogLine(models.Model):
    """Who did what to whom, and why. Names are copied, so that a line outlasts both accounts."""

    actor = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    actor_name = models.CharField(_("who"), max_length=150)
    action = models.CharField(max_length=20)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="log_lines")
    subject = models.CharField(_("to whom"), max_length=200)
    reason = models.CharField(_("why"), max_length=MAX_REASON)
    detail = models.TextField(_("Details"), blank=True)
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        verbose_name, verbose_name_plural = _("Log entry"), _("log")
        default_permissions = ["view"]
        permissions = [
            ("post_notice", "Can post notices"),
            ("sanction_player", "Can remove messages, and mute, remove, rename and ban players"),
            ("control_room", "Can lock and close rooms"),
            ("void_match", "Can void ranked matches"),
            ("close_case", "Can resolve and dismiss cases"),
        ]

    def __str__(self) -> str:
        return f"{self.actor_name} → {self.subject}"
