from django.db.models import Q

from .models import User


def blocks_of(user_id: int) -> set[int]:
    """The ids of those whom this user has blocked, and of those who have blocked them."""
    pairs = User.blocked.through.objects.filter(Q(from_user=user_id) | Q(to_user=user_id))
    return {each for pair in pairs.values_list("from_user", "to_user") for each in pair} - {user_id}
