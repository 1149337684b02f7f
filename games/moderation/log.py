"""Writing the log. Each line is written in the transaction of what it records."""

from accounts.models import User
from games.models import LogLine


def label(user: User) -> str:
    """Enough to tell a person from others of the same name."""
    return f"{user.name} (#{user.pk})" if user.is_guest else f"{user.name} (@{user.username})"


def record(actor: User, action: str, subject: object, reason: str, detail: str = "") -> None:
    user = subject if isinstance(subject, User) else None
    LogLine.objects.create(
        actor=actor,
        actor_name=actor.username,
        action=action,
        user=user,
        subject=label(user) if user else str(subject),
        reason=reason,
        detail=detail,
    )
