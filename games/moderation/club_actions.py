"""What staff can do about a club or a scorepad."""

from contextlib import suppress

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts.models import User
from games.clubs import membership
from games.clubs.news import Closed, NamesReset
from games.live.editing import RoomGone, editing
from games.models import Club, Scorepad
from games.notices.sending import notify
from games.scorepad import pads

from . import log
from .news import ScorepadReset


def names_in(club: Club) -> str:
    """All that its members have written."""
    relatives = club.players.exclude(relative_name="").values_list("relative_name", flat=True)
    added = _added_by(club).values_list("display_name", flat=True)
    return " · ".join(filter(None, (club.name, club.rules_name, *relatives, *added)))


def _added_by(club: Club) -> QuerySet[User]:
    """A keeper chose their names."""
    return User.objects.filter(personal_link__club_id=club.pk).order_by("pk")


@transaction.atomic
def reset_names(actor: User, club: Club, reason: str, relatives_too: bool = False) -> None:
    # Users are locked before a club.
    added = list(_added_by(club).select_for_update(no_key=True, of=["self"])) if relatives_too else []
    with membership.changing(club.pk) as club:
        log.record(actor, "reset-club", club, reason, names_in(club))
        for number, guest in enumerate(added, club.players.exclude(relative_name="").count() + 1):
            User.objects.filter(pk=guest.pk).update(display_name=f"{_('Player')} {number}")
        club.name, club.rules_name = f"{_('Club')} {club.pk[:4].upper()}", ""
        club.save()
        # Through an edit, since a process that remembers the table would write the old name back.
        for room_id in club.rooms.filter(closed_at=None).order_by("pk").values_list("pk", flat=True):
            with suppress(RoomGone), editing(room_id) as table:
                if table.match:
                    table.match.rules_name = ""
        club.matches.update(rules_name="")
        for number, player in enumerate(club.players.exclude(relative_name="") if relatives_too else (), 1):
            player.relative_name = f"{_('Player')} {number}"
            player.save()
        for member in membership.members(club):
            membership.notify_player(member, NamesReset(club, reason=reason))


def close(actor: User, club: Club, reason: str) -> None:
    with membership.changing(club.pk) as club:
        log.record(actor, "close-club", club, reason, club.pk)
        for member in membership.members(club):
            membership.notify_player(member, Closed(club, reason=reason))
        membership.close(club)


@transaction.atomic
def reset_scorepad(actor: User, pad: Scorepad, reason: str) -> None:
    pad = pads.locked(pad.pk)
    log.record(actor, "reset-scorepad", pad, reason)
    replace_names_on(pad)
    if pad.owner:
        notify(pad.owner, ScorepadReset(pad, reason=reason))


def replace_names_on(pad: Scorepad) -> None:
    """For a pad that is locked."""
    pad.names = [f"{_('Player')} {number}" for number in range(1, 5)]
    pads.save(pad)
