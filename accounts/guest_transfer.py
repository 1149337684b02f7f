"""Passing what a guest has to another user: on signing up, on signing in, or by a link to another browser."""

from courtpiece_site.core.database import all_or_nothing

from .models import User
from .sessions import close_sockets
from .user_data import features, lock_all_data


@all_or_nothing()
def absorb(guest_id: int, user: User, *, same_person: bool = False) -> bool:
    """Give `user` the guest's seats and matches. Returns False if somebody else already has them.

    Only a user made from the guest (`same_person`) takes the name, settings, chat, blocks and sanctions too.
    Anybody else may just have borrowed the phone. If it raises, as it does with `Busy`, nothing has changed.
    """
    # By id, so that two transfers cannot each hold a user that the other wants.
    locked = {user_id: User.lock(user_id) for user_id in sorted({guest_id, user.pk})}
    guest = locked[guest_id]
    if guest is None or not (guest.is_guest and guest.is_active) or guest == user:
        return False
    User.require_lock(user.pk)
    lock_all_data(list(locked), ending=guest_id)
    close_sockets(guest.pk)
    if same_person or not guest.is_banned:
        for feature in features():
            feature.merge(guest, user, same_person=same_person)
    if not same_person and any(feature.keeps_merged_guest(guest) for feature in features()):
        User.objects.filter(pk=guest.pk).update(is_active=False, signed_in_as=user, last_choices={})
    else:
        guest.delete()
    return True


def must_be_asked_about(guest: User) -> bool:
    return any(feature.asks_before_merge(guest) for feature in features())
