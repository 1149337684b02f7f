"""Passing what a guest has to another user: on signing up, on signing in, or by a link to another browser."""

from django.db import transaction

from .models import PREFERENCES, User
from .sessions import close_sockets
from .signals import checking_record, guest_absorbed


@transaction.atomic
def absorb(guest_id: int, user: User, *, same_person: bool = False) -> bool:
    """Give `user` the guest's seats and matches. Returns False if somebody else already has them.

    Only a user made from the guest (`same_person`) takes the name, settings, blocks and sanctions too.
    Anybody else may just have borrowed the phone.
    """
    # By id, so that two transfers cannot each hold a user that the other wants.
    locked = {user_id: User.lock(user_id) for user_id in sorted({guest_id, user.pk})}
    guest = locked[guest_id]
    if guest is None or not (guest.is_guest and guest.is_active) or guest == user:
        return False
    if same_person:
        _adopt_settings(guest, user)
    elif guest.sanctions.exists() or any(answer for _receiver, answer in checking_record.send(User, guest=guest)):
        guest.is_active, guest.signed_in_as = False, user
        guest.save(update_fields=["is_active", "signed_in_as"])
    if same_person or not guest.is_banned:
        guest_absorbed.send(User, guest=guest, user=user, same_person=same_person)
    close_sockets(guest.pk)
    if guest.is_active:
        guest.delete()
    return True


def _adopt_settings(guest: User, user: User) -> None:
    fields = ["display_name", "last_choices", *PREFERENCES]
    for name in fields:
        setattr(user, name, getattr(guest, name))
    user.avatar = guest.picture
    user.save(update_fields=fields)
    user.blocked.add(*guest.blocked.all())
    user.blocked_by.add(*guest.blocked_by.all())
    guest.former_guests.update(signed_in_as=user)
