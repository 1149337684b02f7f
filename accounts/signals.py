"""News for the apps that keep things for a user. Each is sent inside the transaction, if there is one."""

from django.dispatch import Signal

guest_absorbed = Signal()
"""With `guest` and `user`: all that the guest has passes to the user, and the guest is about to be deleted."""

user_departing = Signal()
"""With `user`, who is about to be deleted."""

settings_changed = Signal()
"""With `user`, whose name or preferences have been saved."""

gathering_data = Signal()
"""With `user`. Each receiver returns a dict to add to the download of their data."""
