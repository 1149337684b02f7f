"""Showing notices, and putting them away."""

from collections.abc import Iterable

from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from courtpiece_site.core.addresses import own_address
from games.display.drawing import draw, isolated, sentence
from games.display.times import local_time
from games.live.publishing import once_per_table
from games.live.registry import Command, handles, part
from games.live.table import Table
from games.models import Member, Notice

SHOWN = 2
SEEN = "seen_notices"
"""The key in the session of a visitor, who has no user to remember it by."""
SENTENCES = {
    "notice": _("From the moderators"),
    "message_removed": _("A moderator removed one of your messages."),
    "muted": _("A moderator has muted you until %(until)s."),
    "removed": _("A moderator removed you from room %(detail)s."),
    "removed_ranked": _("A moderator removed you from a ranked match. It counts as leaving it."),
    "renamed": _("A moderator reset your name. You can choose another in Settings."),
    "handle_reset": _("A moderator reset your name and your username. From now on, sign in as %(detail)s."),
    "reset_link": _("An admin made a link with which your password can be reset. If you did not ask, tell them."),
    "locked": _("A moderator has locked this room."),
    "unlocked": _("A moderator has unlocked this room."),
    "closed": _("A moderator closed room %(detail)s."),
    "voided": _("A moderator voided one of your ranked matches. What it did to your rating has been undone."),
    "struck": _("A moderator struck your daily deals of %(detail)s from the tables."),
    "reinstated": _("A moderator put your daily deals of %(detail)s back in the tables."),
    "lifted_mute": _("A moderator has lifted your mute."),
    "lifted_ban": _("A moderator has lifted your ban."),
    "lifted_queue_ban": _("A moderator has lifted your bar from ranked play."),
    "declined": _("The host of room %(detail)s has no seat for you just now. You can ask again later."),
    "unseated": _("The host of room %(detail)s has freed your seat. You can watch, and ask for a seat from the menu."),
    "moved": _("The host of room %(detail)s has moved you to another seat."),
    "partner_moved": _("Your partner in room %(detail)s has moved to another seat."),
    "watchers_stopped": _("The host of room %(detail)s has stopped watchers."),
    "dropped_in": _("A visitor has taken a seat at your open table, room %(detail)s."),
    "club_founded": _("You are now in the club %(detail)s. Find it on the home page, where you can also leave it."),
    "club_asked": _("Somebody asks to join the club %(detail)s. Answer on its page."),
    "club_admitted": _("You have been admitted to the club %(detail)s."),
    "club_declined": _("You were not admitted to the club %(detail)s."),
    "club_removed": _("A keeper has removed you from the club %(detail)s."),
    "club_keeper": _("You are now a keeper of the club %(detail)s."),
    "club_not_keeper": _("You are no longer a keeper of the club %(detail)s."),
    "club_renamed": _("A moderator reset the names in your club, which is now %(detail)s."),
    "club_closed": _("A moderator closed the club %(detail)s. Your matches are still in your history."),
    "scorepad_reset": _("A moderator reset the names on one of your scorepads."),
    "made_host": _("You are now the host of room %(detail)s."),
    "host_passed": _("You were away, so somebody else is now the host of room %(detail)s."),
    "guest_seat_lost": _("This account already had a place in room %(detail)s, so the guest's seat was given up."),
    "partner_left": _("Your partner, %(detail)s, has left the queue. Send them the link again, or queue alone."),
    "partner_waits": _("Your partner, %(detail)s, is waiting to queue with you again."),
}


def current(user_ids: Iterable[int], room_id: int | None = None) -> QuerySet[Notice]:
    """Those for any of these users, for this room, or for everyone; the newest first."""
    audience = Q(user__in=user_ids) | Q(user=None, room=None) | Q(user=None, room=room_id)
    return Notice.objects.filter(audience, expires_at__gt=timezone.now()).order_by("-pk")


def _worded(notice: Notice) -> dict[str, object]:
    until = local_time(notice.until) if notice.until else ""
    return {
        "id": notice.pk,
        "headline": sentence(str(SENTENCES[notice.event]), detail=isolated(notice.detail), until=until),
        "text": notice.text and isolated(notice.text),
        "is_reason": notice.event != "notice",
    }


def for_pages(request: HttpRequest) -> dict[str, object]:
    """A context processor. It reads nothing unless the page shows notices."""

    def unseen() -> list[dict[str, object]]:
        user_id = getattr(getattr(request, "user", None), "pk", None)
        notices = current([user_id]).exclude(seen_by=user_id) if user_id else current([])
        notices = notices.exclude(pk__in=getattr(request, "session", {}).get(SEEN, []))
        return [_worded(notice) for notice in notices[:SHOWN]]

    return {"unseen_notices": unseen}


@once_per_table
def _for_members(table: Table) -> tuple[list[Notice], set[tuple[int, int]]]:
    """The notices, and each (notice, user) that has been put away."""
    notices = list(current(list(table.members), table.room.pk))
    seen = Notice.seen_by.through.objects.filter(notice__in=notices, user__in=list(table.members))
    return notices, set(seen.values_list("notice", "user"))


@part("word")
def notices_part(table: Table, viewer: Member) -> dict[str, str]:
    notices, seen_pairs = _for_members(table)
    own = [n for n in notices if n.user_id in (None, viewer.user_id) and (n.pk, viewer.user_id) not in seen_pairs]
    worded = [_worded(notice) for notice in own[:SHOWN]]
    return {"word": draw("notices/notices.html", cache=False, notices=worded) if own else ""}


def mark_seen(user_id: int, notice_id: int, room_id: int | None = None) -> None:
    if notice := current([user_id], room_id).filter(pk=notice_id).first():
        notice.seen_by.add(user_id)


@handles("seen")
def seen(table: Table, command: Command) -> None:
    mark_seen(command.user_id, command.number(0), table.room.pk)


@require_POST
def notice_seen(request: HttpRequest, notice_id: int) -> HttpResponse:
    if request.user.pk:
        mark_seen(request.user.pk, notice_id)
    else:
        still_shown = current([]).filter(pk__in=request.session.get(SEEN, [])) | current([]).filter(pk=notice_id)
        if ids := list(still_shown.values_list("pk", flat=True)):
            request.session[SEEN] = ids
    return redirect(own_address(request.POST.get("next", ""), "/"))
