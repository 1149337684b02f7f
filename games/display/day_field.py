"""Choosing a day in a form. A browser's own picker knows only the Gregorian calendar."""

from datetime import timedelta

from django import forms
from django.utils import timezone
from django.utils.translation import get_language

from courtpiece_site.core.languages import PERSIAN

from .times import written

DAYS_AHEAD = 364


def use_own_calendar(field: forms.BoundField) -> None:
    """For a Persian reader, the field becomes a list of the coming year's days."""
    if get_language() != PERSIAN:
        return
    # From yesterday, which may still be today where the reader is.
    days = {timezone.localdate() + timedelta(days=ahead) for ahead in range(-1, DAYS_AHEAD)}
    choices = [(day.isoformat(), written(day, "l j F")) for day in sorted(days | {field.initial} - {None})]
    field.field.widget = forms.Select(choices=choices if field.field.required else [("", "–"), *choices])
