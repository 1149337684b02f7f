from datetime import UTC, datetime, timedelta
from typing import Any

from django.contrib.auth.models import AbstractUser
from django.db import models
from django.db.models.functions import Lower
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from courtpiece_site.core.refusals import Refused

from .names import MAX_NAME

PREFERENCES = ("avatar", "four_colours", "confirm_taps", "play_forced", "sound", "table_words")
USERNAMES_KEPT = timedelta(days=30)
IDLE_GUESTS_KEPT = timedelta(days=30)


class UserGone(Refused):
    def __init__(self) -> None:
        super().__init__(gettext("This account or guest has just been deleted or moved, so nothing was changed."))


class Avatar(models.TextChoices):
    """Each is a drawing in `static/art/avatars.svg`."""

    CHAI = "chai", _("Cup of tea")
    MANGO = "mango", _("Mango")
    KITE = "kite", _("Kite")
    ROSE = "rose", _("Rose")
    MOON = "moon", _("Moon")
    DHOL = "dhol", _("Dhol")
    BAT = "bat", _("Bat and ball")
    RICKSHAW = "rickshaw", _("Rickshaw")
    FEATHER = "feather", _("Peacock feather")
    LAMP = "lamp", _("Clay lamp")
    CHILLI = "chilli", _("Chilli")
    TIGER = "tiger", _("Tiger")


_AVATARS = tuple(Avatar.values)


class User(AbstractUser):
    """An account or a guest. `username` is an account's public handle; a guest's is never shown."""

    first_name = None  # type: ignore[assignment]
    last_name = None  # type: ignore[assignment]
    display_name = models.CharField(_("name at the table"), max_length=MAX_NAME, blank=True)
    is_guest = models.BooleanField(_("guest"), default=False)
    banned_until = models.DateTimeField(null=True, editable=False, db_index=True)
    """When their ban ends; a copy, so that a table or a page can tell without a query."""
    signed_in_as = models.ForeignKey("self", models.SET_NULL, null=True, editable=False, related_name="former_guests")
    """For a guest who is kept only for their chat or their moderation record: who signed in on their browser."""
    first_id = models.BigIntegerField(null=True, editable=False, unique=True)
    """The id that they had as a guest, if they were one. See `lasting_id`."""
    link_used_at = models.DateTimeField(null=True, editable=False)
    """When a browser last came in by their personal link; a copy, so that a page can tell without a query."""
    hides_presence = models.BooleanField(default=False, db_default=False, editable=False)

    avatar = models.CharField(_("Your picture"), max_length=20, choices=Avatar, blank=True)
    """Empty until they choose; see `picture`."""
    four_colours = models.BooleanField(_("Four-colour deck"), default=False)
    confirm_taps = models.BooleanField(_("Tap once to lift a card, again to play it"), default=True)
    play_forced = models.BooleanField(_("Play my card for me when I have no choice"), default=False)
    sound = models.BooleanField(_("Sound on my turn, and for a Court"), default=True)
    table_words = models.BooleanField(_("Card names as at the table: hukam ka ikka"), default=False)
    last_choices = models.JSONField(default=dict, blank=True, editable=False)
    """What they last chose on each form that remembers, by the form's name."""

    blocked = models.ManyToManyField("self", symmetrical=False, related_name="blocked_by", blank=True)
    """People whom they are never matched with, and whose talk they do not see."""

    class Meta:
        verbose_name, verbose_name_plural = _("Player"), _("Players")
        constraints = [
            models.UniqueConstraint(Lower("username"), name="one_handle_in_any_case"),
            models.UniqueConstraint(Lower("email"), condition=~models.Q(email=""), name="one_account_an_address"),
        ]

    def __str__(self) -> str:
        return self.name

    def save(self, *args: Any, **kwargs: Any) -> None:
        # allauth looks an address up in lower case.
        if "email" not in self.get_deferred_fields():
            self.email = self.email.lower()
        super().save(*args, **kwargs)

    def get_absolute_url(self) -> str:
        return reverse("profile", args=[self.username])

    @classmethod
    def by_handle(cls, typed: str) -> "User | None":
        """The account with this handle, in any case, with or without an @, or as a link to its profile."""
        handle = typed.strip().rstrip("/").rpartition("/")[2].removeprefix("@").lower()
        if "\0" in handle:  # PostgreSQL cannot look for it.
            return None
        return User.objects.alias(handle=Lower("username")).filter(handle=handle, is_guest=False).first()

    @classmethod
    def by_login(cls, typed: str) -> "User | None":
        """The account with this e-mail address or handle."""
        address = typed.strip().lower()
        return User.objects.exclude(email="").filter(email=address).first() or cls.by_handle(typed)

    @classmethod
    def lock(cls, user_id: int) -> "User | None":
        """The user, if they still exist, held until the transaction ends."""
        return User.objects.select_for_update(no_key=True).filter(pk=user_id).first()

    @classmethod
    def require_lock(cls, user_id: int) -> "User":
        """As `lock`, for the user who is asking. They may have just been deleted, or signed in, on another page."""
        user = cls.lock(user_id)
        if user is None or not user.is_active:
            raise UserGone
        return user

    @property
    def name(self) -> str:
        return self.display_name or (gettext("Guest") if self.is_guest else self.username)

    @property
    def lasting_id(self) -> int:
        """Stays the same when a guest signs up. For links that they have sent, and for what their browser keeps."""
        return self.first_id or self.pk

    @property
    def picture(self) -> str:
        """The avatar that they chose, or else one that people who joined just before or after them do not have."""
        return self.avatar or _AVATARS[(self.pk or 0) % len(_AVATARS)]

    @property
    def is_banned(self) -> bool:
        return self.banned_until is not None and self.banned_until > timezone.now()

    @property
    def full_label(self) -> str:
        return self.labelled(self.name)

    def labelled(self, name: str) -> str:
        """`name`, with an account's username beside it if the two differ."""
        return name if self.is_guest or name == self.username else f"{name} (@{self.username})"

    def get_full_name(self) -> str:
        return self.name

    def get_short_name(self) -> str:
        return self.name

    def remember_unless_locked(self, form: str, choices: dict[str, object]) -> bool:
        """For a caller who holds a room's lock, and so must not wait for a user's. Returns whether it was saved."""
        current = User.objects.select_for_update(no_key=True, skip_locked=True).filter(pk=self.pk).first()
        if current:
            self.last_choices = current.last_choices
            self.remember(form, choices)
        return current is not None

    def remember(self, form: str, choices: dict[str, object]) -> None:
        self.last_choices = self.last_choices | {form: choices}
        self.save(update_fields=["last_choices"])


class PersonalLink(models.Model):
    """A guest's key: whoever opens it becomes them. Only a hash of it is kept."""

    user = models.OneToOneField(User, models.CASCADE, primary_key=True, related_name="personal_link")
    digest = models.CharField(max_length=64, null=True, blank=True, unique=True)
    """Null once it has been turned off."""
    number = models.PositiveIntegerField(default=0)
    """Raised with every change, so that an old form cannot bring an old link back."""
    language = models.CharField(max_length=10)
    club_id = models.CharField(max_length=16, blank=True, db_index=True)
    """The club that added this guest, for as long as its keepers may make their link."""
    made_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"link of {self.user_id}"


class LinkUse(models.Model):
    """A browser that came in by a personal link. Its session names this row, and ends when the row is deleted."""

    user = models.ForeignKey(User, models.CASCADE, related_name="link_uses")
    at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"use of the link of {self.user_id}"


class RetiredUsername(models.Model):
    """A keyed hash of a username that nobody may take: a deleted account's, or one that a moderator reset."""

    digest = models.CharField(max_length=64, primary_key=True)
    until = models.DateTimeField()
    user = models.ForeignKey(User, models.SET_NULL, null=True, related_name="former_usernames")
    """Whose it was until it was reset. It is then kept for as long as their account."""

    def __str__(self) -> str:
        return self.digest

    @staticmethod
    def _digest(username: str) -> str:
        return salted_hmac("accounts.RetiredUsername", username.lower(), algorithm="sha256").hexdigest()

    @classmethod
    def add(cls, username: str, user: User | None = None) -> None:
        until = datetime(9999, 1, 1, tzinfo=UTC) if user else timezone.now() + USERNAMES_KEPT
        RetiredUsername.objects.update_or_create(digest=cls._digest(username), defaults={"until": until, "user": user})

    @classmethod
    def former_owner(cls, username: str) -> User | None:
        return User.objects.filter(former_usernames=cls._digest(username)).first()

    @classmethod
    def holds(cls, username: str) -> bool:
        return RetiredUsername.objects.filter(digest=cls._digest(username), until__gt=timezone.now()).exists()


class Sanction(models.Model):
    """Something done to a user for a reason that they are told. One that lasts ends by itself."""

    class Kind(models.TextChoices):
        QUEUE_BAN = "queue_ban", _("Barred from ranked play")
        MUTE = "mute", _("Muted")
        BAN = "ban", _("Banned")

    user = models.ForeignKey(User, models.CASCADE, related_name="sanctions", verbose_name=_("Player"))
    kind = models.CharField(_("Kind"), max_length=20, choices=Kind)
    reason = models.CharField(_("Reason"), max_length=300, blank=True)
    """A moderator's words; empty for the site's own bar on leavers."""
    began_at = models.DateTimeField(default=timezone.now)
    until = models.DateTimeField(null=True)
    """Null for good."""
    lifted_at = models.DateTimeField(null=True)
    replaced = models.BooleanField(default=False)
    """Lifted because a later one of its kind took its place."""

    class Meta:
        verbose_name, verbose_name_plural = _("Sanction"), _("Sanctions")

    def __str__(self) -> str:
        return f"{self.get_kind_display()}: {self.user}"

    @classmethod
    def active(cls) -> "models.QuerySet[Sanction]":
        return Sanction.objects.filter(models.Q(until=None) | models.Q(until__gt=timezone.now()), lifted_at=None)

    standing = active
    """Its earlier name."""

    @classmethod
    def in_force(cls, user_id: int, kind: str) -> "Sanction | None":
        """The one of this kind that will last longest."""
        theirs = cls.active().filter(user=user_id, kind=kind)
        return theirs.order_by(models.F("until").desc(nulls_first=True)).first()
