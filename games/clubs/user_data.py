"""What clubs keep about a person."""

from collections.abc import Iterator, Sequence

from django.db.models import F, Q
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext

from accounts.models import User
from accounts.user_data import Kept, UserData
from games.models import Club, ClubPlayer, LedgerPart
from games.scorepad import pads

from . import membership, news
from .ledger import Ledger
from .membership import State
from .merging import naming, pass_results
from .sums import FIGURES


class ClubData(UserData):
    relations = ("games.ClubPlayer.user", "games.Club.named_by")
    moderated_models = ("games.Club",)
    moderators_see = gettext_lazy(
        "Every club's name, the name of its rules, and the names of the relatives in its ledger or added by a keeper."
    )

    def kept(self) -> Iterator[Kept]:
        yield Kept(
            pgettext("of people", "Clubs"),
            _(
                "Who is or was in a club, and its ledger, until its last member leaves. Only members see them. "
                "If you delete your account, your results stay there without your name."
            )
            + " "
            + _(
                "The ledger also shows each month's champion, and which keeper struck a match. "
                "Members see each other's daily percentages, a guest's too, and can pass on a night's results."
            ),
        )
        yield Kept(
            _("Club night"),
            _(
                "Your answer, for a week after the night, and your browser's time zone, while you are a member. "
                "Members see the answers, and the night's message names the zones' cities."
            ),
        )

    def export(self, user: User) -> dict[str, object]:
        return {"clubs": map(_exported, list(user.club_players.select_related("club")))}

    def lock(self, user_ids: Sequence[int]) -> None:
        theirs = Club.objects.filter(
            Q(pk__in=ClubPlayer.objects.filter(user__in=user_ids).values("club")) | Q(named_by__in=user_ids)
        )
        list(theirs.select_for_update(no_key=True).order_by("pk").values_list("pk"))

    def asks_before_merge(self, guest: User) -> bool:
        return guest.club_players.filter(state__in=(State.MEMBER, State.ASKING)).exists()

    def merge(self, guest: User, user: User, *, same_person: bool) -> None:
        if same_person:
            Club.objects.filter(named_by=guest).update(named_by=user)
        for player in guest.club_players.select_related("club"):
            if own := player.club.players.filter(user=user).first():
                _merge(player, own)
            else:
                # Somebody who has only borrowed the phone does not take on the guest's removal.
                player.user = user if same_person or player.state != State.REMOVED else None
                player.save()

    def delete(self, user: User) -> None:
        for player in user.club_players.select_related("club"):
            lines = player.club.ledger.filter(naming(player), team=0).exclude(scorepad=None)
            for pad in map(pads.locked, lines.order_by("scorepad").values_list("scorepad", flat=True)):
                pad.names = ["" if pk == player.pk else name for pk, name in zip(pad.players, pad.names, strict=True)]
                pads.save(pad)
            membership.part_with(player)


def _exported(player: ClubPlayer) -> dict[str, object]:
    own = player.club.ledger.filter(Q(first=player) | Q(second=player)).order_by("at")
    results = own.values("match", "scorepad", "at", "points", "points_against", "drawn", "courts_given", "courts_taken")
    parts = LedgerPart.objects.filter(Q(first=player) | Q(second=player), line__club=player.club).order_by("pk")
    champions = Ledger(player.club).champions().items()
    return {
        "club": player.club.name,
        "state": player.state,
        "keeper": player.is_keeper,
        "since": player.since,
        "time_zone": player.zone,
        "nights": list(player.night_answers.values("answer", at=F("night__starts_at"))),
        "results": list(results),
        "parts_of_matches": list(parts.values(*FIGURES[2:], match=F("line__match"))),
        "champion_of": [f"{month:%Y-%m}" for month, best in champions if any(each.player == player for each in best)],
        "struck": list(player.strikes.order_by("at").values("match", "scorepad", "at")),
    }


def _merge(player: ClubPlayer, own: ClubPlayer) -> None:
    """Where both played in one match, the guest's part of it stays nameless, as it does in history."""
    club = own.club
    pass_results(player, own)
    if own.state == State.REMOVED:
        # The guest's seats at the club's tables are given up here, before they can pass to the account.
        if player.state in (State.MEMBER, State.ASKING):
            membership.notify_player(own, news.StillRemoved(club))
        membership.part_with(player)
        ClubPlayer.objects.filter(pk=player.pk).update(user=None)
        return
    if player.is_member or (player.state in (State.ASKING, State.INVITED) and not own.is_member):
        own.state, own.is_keeper = player.state, own.is_keeper or player.is_keeper
        own.named_at = own.named_at or player.named_at
        own.save()
    player.user = None
    membership.part_with(player)
