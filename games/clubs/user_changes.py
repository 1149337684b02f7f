"""What becomes of a user's clubs when a guest signs up or in, or somebody takes their data or deletes themselves."""

from typing import Any

from django.db.models import Q
from django.dispatch import receiver

from accounts.models import User
from accounts.signals import gathering_data, guest_absorbed, user_departing
from games.models import Club, ClubPlayer
from games.scorepad import pads

from . import membership
from .membership import State

COLUMNS = ("first", "second", "first_opponent", "second_opponent")


def _naming(player: ClubPlayer) -> Q:
    return Q(*[(column, player) for column in COLUMNS], _connector=Q.OR)


@receiver(guest_absorbed)
def hand_over(guest: User, user: User, same_person: bool, **kwargs: Any) -> None:
    Club.objects.filter(named_by=guest).update(named_by=user)
    for club_id in guest.club_players.order_by("club").values_list("club", flat=True):
        with membership.changing(club_id) as club:
            player, own = club.players.get(user=guest), club.players.filter(user=user).first()
            if own:
                _merge(player, own)
            elif same_person or player.state != State.REMOVED:
                player.user = user
                player.save()


def _merge(player: ClubPlayer, own: ClubPlayer) -> None:
    """Where both played in one match, the guest's part of it stays nameless, as it does in history."""
    club = own.club
    apart = list(club.ledger.filter(_naming(player)).exclude(_naming(own)).values_list("pk", flat=True))
    for column in COLUMNS:
        club.ledger.filter(pk__in=apart, **{column: player}).update(**{column: own})
    for pad in club.scorepads.all():
        if player.pk in pad.players and own.pk not in pad.players:
            club.scorepads.filter(pk=pad.pk).update(players=[own.pk if pk == player.pk else pk for pk in pad.players])
    if player.is_member and own.state != State.REMOVED:
        own.state, own.is_keeper = State.MEMBER, own.is_keeper or player.is_keeper
        own.save()
    player.user = None
    membership.part_with(player)


@receiver(user_departing)
def leave_every_club(user: User, **kwargs: Any) -> None:
    for club_id in user.club_players.order_by("club").values_list("club", flat=True):
        with membership.changing(club_id) as club:
            player = club.players.get(user=user)
            for pad_id in (
                club.ledger.filter(_naming(player), team=0).exclude(scorepad=None).values_list("scorepad", flat=True)
            ):
                pad = pads.locked(pad_id)
                pad.names = ["" if pk == player.pk else name for pk, name in zip(pad.players, pad.names, strict=True)]
                pads.save(pad)
            membership.part_with(player)


@receiver(gathering_data)
def clubs_of(user: User, **kwargs: Any) -> dict[str, object]:
    def entry(player: ClubPlayer) -> dict[str, object]:
        own = player.club.ledger.filter(Q(first=player) | Q(second=player)).order_by("at")
        results = own.values("match", "scorepad", "at", "points", "points_against", "courts_given", "courts_taken")
        facts = {"state": player.state, "keeper": player.is_keeper, "since": player.since}
        return {"club": player.club.name, **facts, "results": list(results)}

    return {"clubs": map(entry, list(user.club_players.select_related("club")))}
