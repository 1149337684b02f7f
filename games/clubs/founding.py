"""Turning a friends' room into a club."""

from datetime import timedelta

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.blocks import blocks_of
from accounts.models import User
from courtpiece_site.core.refusals import Forbidden, Refused
from games.live.editing import editing
from games.live.table import Table
from games.models import Club, ClubPlayer, Kind, Member, Participant, Room
from games.models.club import MAX_CLUB_NAME
from games.room_base.access import Right, require
from games.room_base.setup import Setup

from . import membership, news
from .entries import enter_match
from .membership import State
from .mode import club_of


@transaction.atomic
def found_from(room: Room, founder_id: int) -> Club:
    """The room becomes a club's table, with its matches, and those who played in it are invited.

    A second tap, by any of them, finds that club.
    """
    founder = User.require_lock(founder_id)
    with editing(room.pk) as table:
        require(table, founder.pk, Right.FOUND_A_CLUB)
        if club := club_of(table):
            return club
        played = set(Participant.objects.filter(match__room=room).values_list("user", flat=True))
        if not (table.mode.can_become_a_club and table.match and founder.pk in played):
            raise Forbidden(_("Only those who have played a match among friends here can make a club of it."))
        if table.running:
            raise Refused(_("That has to wait until the match is over."))
        name = _("%(name)s's table") % {"name": founder.name}
        club = membership.found(founder, name[:MAX_CLUB_NAME], Setup.of_room(table.room))
        everyone = sorted((table.members | table.former).values(), key=lambda member: member.pk)
        _add_players(club, table, founder, [member for member in everyone if member.user_id in played])

        table.room.kind, table.room.club_id = Kind.CLUB, club.pk
        table.room.listed, table.room.watchers_allowed = False, True
        table.match.club_id = club.pk
        room.matches.update(club=club)
        for match in room.matches.all():
            enter_match(match)
    return club


def _add_players(club: Club, table: Table, founder: User, players: list[Member]) -> None:
    """In the order in which they came to the room, so that namesakes keep their numbers."""
    unwilling = blocks_of(founder.pk)
    for member, ago in zip(players, range(len(players), 0, -1), strict=True):
        player = club.players.filter(user=member.user_id).first() or ClubPlayer(club=club, user_id=member.user_id)
        player.named_at = table.now - timedelta(microseconds=ago)
        if member.user_id != founder.pk:
            invited = table.admits(member.user_id) and not (member.dropped_in_at or member.user_id in unwilling)
            player.state = State.INVITED if invited else State.LEFT
            # It was the host's room, so they are a keeper too if they join.
            player.is_keeper = invited and table.is_host(member.user_id)
        player.save()
        if player.state == State.INVITED:
            membership.notify_player(player, news.Invited(club))
