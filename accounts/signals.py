"""News for the apps that keep things for a user. Each is sent inside the transaction, if there is one."""

from django.dispatch import Signal

guest_absorbed = Signal()
"""With `guest`, `user` and `same_person`: the guest's seats and matches pass to the user.

`same_person` is true if the user was made from the guest. Otherwise they may only have shared a phone.
"""

checking_record = Signal()
"""With `guest`. A receiver returns True if moderators have a record of them, for which they must be kept."""

checking_transfer = Signal()
"""With `guest` and `user`, before a guest's link moves them. A receiver may raise `Refused`."""

user_departing = Signal()
"""With `user`, who is about to be deleted."""

settings_changed = Signal()
"""With `user`, whose name or preferences have been saved."""

gathering_data = Signal()
"""With `user`. Each receiver returns a dict to add to the download of their data. A long list in it is an iterator."""

mail_tried = Signal()
"""With `error`, which is empty if the mail was sent."""
