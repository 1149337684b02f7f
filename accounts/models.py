from django.contrib.auth.models import AbstractUser
from django.db import models
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from .names import MAX_NAME

PREFERENCES = ("four_colours", "confirm_taps", "sound", "table_words")


class User(AbstractUser):
    """An account or a guest. `username` is an account's public handle; a guest's is never shown."""

    first_name = None  # type: ignore[assignment]
    last_name = None  # type: ignore[assignment]
    display_name = models.CharField(_("name at the table"), max_length=MAX_NAME, blank=True)
    is_guest = models.BooleanField(_("guest"), default=False)

    four_colours = models.BooleanField(_("Four-colour deck"), default=False)
    confirm_taps = models.BooleanField(_("Tap once to lift a card, again to play it"), default=True)
    sound = models.BooleanField(_("A soft sound on my turn"), default=True)
    table_words = models.BooleanField(_("Card names as at the table: hukam ka ikka"), default=False)
    last_choices = models.JSONField(default=dict, blank=True, editable=False)
    """What they last chose on each form that remembers, by the form's name."""

    def __str__(self) -> str:
        return self.name

    @property
    def name(self) -> str:
        return self.display_name or (gettext("Guest") if self.is_guest else self.username)

    def get_full_name(self) -> str:
        return self.name

    def get_short_name(self) -> str:
        return self.name

    def remember(self, form: str, choices: dict[str, object]) -> None:
        self.last_choices = self.last_choices | {form: choices}
        self.save(update_fields=["last_choices"])
