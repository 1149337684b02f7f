"""What the apps above this one may want to know of."""

from django.dispatch import Signal

settings_changed = Signal()
"""With `user`, whose name or preferences have been saved."""

mail_tried = Signal()
"""With `error`, which is empty if the mail was sent."""
