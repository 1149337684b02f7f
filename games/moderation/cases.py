"""Filing reports into cases, and closing those."""

from dataclasses import dataclass

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import User
from courtpiece_site.core.refusals import Refused
from games.models import Case, Club, Event, Match, Message, Room, Scorepad
from games.models.moderation import MAX_REASON

from . import log
from .rights import require_power_over

LINES_BEFORE, LINES_AFTER = 20, 10


@dataclass(frozen=True)
class Occasion:
    """Where a report is made from."""

    room: Room | None = None
    match: Match | None = None
    round: int | None = None
    message: Message | None = None
    club: Club | None = None
    scorepad: Scorepad | None = None
    named: str = ""
    event: Event | None = None


@transaction.atomic
def file_report(reporter: User, user: User, kind: str, note: str, occasion: Occasion) -> None:
    # Under the reported user's lock, reports that come together find one case.
    if not User.lock(user.pk):
        raise Refused(_("That player has deleted their account."))
    case = Case.objects.get_or_create(user=user, state=Case.State.OPEN, defaults={"name": log.label(user)})[0]
    columns = {
        "reporter": reporter,
        "kind": kind,
        "note": note,
        "room": occasion.room,
        "match": occasion.match,
        "round": occasion.round,
        "club": occasion.club,
        "scorepad": occasion.scorepad,
        "event": occasion.event,
        "named": occasion.named[:MAX_REASON],
        "message_id": occasion.message.pk if occasion.message else None,
    }
    chat = _talk_around(occasion, user)
    # A form that is sent twice counts once.
    if not any(earlier.chat == chat for earlier in case.reports.filter(**columns)):
        case.reports.create(name=log.label(user), chat=chat, **columns)


def _talk_around(occasion: Occasion, user: User) -> list[dict[str, object]]:
    if occasion.room is None:
        return []
    chat = occasion.room.messages.select_related("author")
    if occasion.message:
        before, after = chat.filter(pk__lte=occasion.message.pk), chat.filter(pk__gt=occasion.message.pk)
    elif occasion.round and occasion.match and (ended := occasion.match.ended_at):
        before, after = chat.filter(sent_at__lte=ended), chat.filter(sent_at__gt=ended)
    else:
        before, after = chat, chat.none()
    lines = [*reversed(before.order_by("-pk")[:LINES_BEFORE]), *after.order_by("pk")[:LINES_AFTER]]
    return [
        {
            "id": m.pk,
            "name": log.label(m.author),
            "text": m.text,
            "at": m.sent_at.isoformat(),
            "theirs": m.author == user,
        }
        for m in lines
    ]


def resolve(actor: User, case: Case, reason: str) -> None:
    _close(actor, case, reason, Case.State.RESOLVED, "resolve")


def dismiss(actor: User, case: Case, reason: str) -> None:
    _close(actor, case, reason, Case.State.DISMISSED, "dismiss")


@transaction.atomic
def _close(actor: User, case: Case, reason: str, state: str, action: str) -> None:
    if case.user:
        require_power_over(actor, case.user)
    if not Case.objects.filter(pk=case.pk, state=Case.State.OPEN).update(state=state, verdict=reason):
        raise Refused(_("That has already been done."))
    log.record(actor, action, case.user or case.name, reason)
