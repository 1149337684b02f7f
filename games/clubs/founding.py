"""Turning a friends' room into a club."""

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.blocks import blocks_of
from accounts.models import User
from courtpiece_site.core.refusals import Forbidden
from games.live.editing import editing
from games.models import Club, Kind, Participant, Room
from games.models.club import MAX_CLUB_NAME
from games.room_base.setup import Setup

from . import membership, news
from .entries import enter_match
from .membership import State
from .mode import club_of


@transaction.atomic
def found_from(room: Room, founder: User) -> Club:
    """Those who have played in this room become a club, with its matches. A second tap finds that club."""
    with editing(room.pk) as table:
        table.require_admitted(founder.pk)
        if club := club_of(table):
            return club
        played = Participant.objects.filter(match__room=room).exclude(user=None)
        if not (table.mode.can_become_a_club and table.match and played.filter(user=founder).exists()):
            raise Forbidden(_("Only those who have played a match among friends here can make a club of it."))
        name = _("%(name)s's table") % {"name": founder.name}
        club = membership.found(founder, name[:MAX_CLUB_NAME], Setup.of_room(table.room))
        unwilling = blocks_of(founder.pk)
        for user in User.objects.filter(pk__in=played.values("user")).exclude(pk=founder.pk).order_by("pk"):
            joins = table.admits(user.pk) and user.pk not in unwilling and membership.has_room_for_a_club(user)
            player = club.players.create(user=user, state=State.MEMBER if joins else State.LEFT)
            if joins:
                membership.notify_player(player, news.Founded(club))
        table.room.kind, table.room.club_id = Kind.CLUB, club.pk
        table.room.listed, table.room.watchers_allowed = False, True
        table.match.club_id = club.pk
        room.matches.update(club=club)
        for match in room.matches.all():
            enter_match(match)
    return club
