"""A reader's note to the people who run the site. It is kept with its language, and with no name."""

from typing import ClassVar, TypeVar

from django import forms
from django.contrib import messages
from django.db.models import Model
from django.http import HttpRequest
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from .limits import Limit, address_of
from .refusals import TooFast

Note = TypeVar("Note", bound=Model)


class NoteForm(forms.ModelForm[Note]):
    limit: ClassVar[Limit]
    status = 200
    """For the page that shows the form again."""

    def send(self, request: HttpRequest) -> bool:
        """Saves a sound note and thanks its writer. Returns whether it did."""
        if not self.is_valid():
            return False
        try:
            self.limit.spend(address_of(request))
        except TooFast as refusal:
            # Shown on the form, so that what they wrote is not lost.
            self.add_error(None, str(refusal))
            self.status = refusal.status
            return False
        vars(self.instance).update(language=get_language())
        self.save()
        messages.success(request, _("Thank you. Your note has been saved for the people who run this site."))
        return True
