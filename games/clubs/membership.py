"""Who is in a club. Each change is made under the lock of its row, which is taken before any room's."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from django.db import transaction
from django.db.models import Q, QuerySet
from django.http import Http404
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import PersonalLink, User
from accounts.names import folded
from courtpiece_site.core.limits import CLUBS_BY_USER
from courtpiece_site.core.refusals import Forbidden, Refused
from games.live.editing import RoomGone, editing
from games.live.matches import close_room
from games.models import Club, ClubPlayer, Ending, Notice
from games.notices.news import News
from games.notices.sending import notify, withdraw, withdraw_all
from games.room_base.seating import leave as leave_room
from games.room_base.setup import Setup

from . import news
from .night_news import CanPlayNow

State = ClubPlayer.State
CLUBS_A_USER, MOST_MEMBERS, MOST_RELATIVES, MOST_ASKING = 20, 100, 100, 30


@contextmanager
def changing(club_id: str) -> Iterator[Club]:
    with transaction.atomic():
        if (club := Club.objects.select_for_update(no_key=True).filter(pk=club_id).first()) is None:
            raise Http404
        yield club


def members(club: Club) -> QuerySet[ClubPlayer]:
    return club.players.filter(state=State.MEMBER)


def has_room_for_a_club(user: User) -> bool:
    return user.club_players.filter(state__in=(State.MEMBER, State.ASKING)).count() < CLUBS_A_USER


def _require_room_for_a_club(user: User) -> None:
    if not has_room_for_a_club(user):
        raise Refused(_("You are in as many clubs as one person can be. Leave one first."))


def found(founder: User, name: str, setup: Setup) -> Club:
    _require_room_for_a_club(founder)
    CLUBS_BY_USER.spend(founder.pk)
    with transaction.atomic():
        club = Club.objects.create(name=name, setup=setup.columns(), named_by=founder)
        club.players.create(user=founder, state=State.MEMBER, is_keeper=True)
    return club


def ask_to_join(club: Club, user: User) -> ClubPlayer:
    player = club.players.filter(user=user).first() or ClubPlayer(club=club, user=user)
    if player.state in (State.MEMBER, State.ASKING):
        return player
    if player.state == State.REMOVED:
        raise Forbidden(_("You were removed from this club. Only a keeper can bring you back."))
    _require_room_for_a_club(user)
    if club.admits_at_once or player.state == State.INVITED:
        make_member(player)
        withdraw(user, news.Invited(club))
        return player
    if club.players.filter(state=State.ASKING).count() >= MOST_ASKING:
        raise Refused(_("Too many people are waiting to join this club. Try again later."))
    player.state = State.ASKING
    player.save()
    told = news.NamesakeAsksToJoin if has_a_namesake(player) else news.AsksToJoin
    for keeper in members(club).filter(is_keeper=True):
        notify_player(keeper, told(club, player))
    return player


def has_a_namesake(player: ClubPlayer) -> bool:
    others = members(player.club).exclude(pk=player.pk).select_related("user")
    return any(folded(other.name) == folded(player.name) for other in others)


def turn_down(club: Club, user: User) -> None:
    """They do not want to be in the club that has invited them."""
    if club.players.filter(user=user, state=State.INVITED).update(state=State.LEFT, is_keeper=False):
        withdraw(user, news.Invited(club))


def admit(player: ClubPlayer) -> None:
    if player.user and player.state in (State.ASKING, State.REMOVED):
        make_member(player)
        notify_player(player, news.Admitted(player.club))


def make_member(player: ClubPlayer) -> None:
    if members(player.club).count() >= MOST_MEMBERS:
        raise Refused(_("A club can have up to %(count)d members.") % {"count": MOST_MEMBERS})
    if player.state == State.ASKING:
        _close_request(player)
    player.state, player.since = State.MEMBER, timezone.now()
    player.save()
    ensure_a_keeper(player.club)


def decline(player: ClubPlayer) -> None:
    if player.state == State.ASKING:
        _close_request(player)
        player.state = State.LEFT
        player.save()
        notify_player(player, news.Declined(player.club))


def _close_request(player: ClubPlayer) -> None:
    withdraw_all(Q(topic=news.AsksToJoin(player.club, player).topic()))


def remove(player: ClubPlayer) -> None:
    if player.is_member:
        notify_player(player, news.Removed(player.club))
        part_with(player, State.REMOVED)


def set_keeper(player: ClubPlayer, is_keeper: bool) -> None:
    if not player.is_member or player.is_keeper == is_keeper:
        return
    if not is_keeper and not _able_members(player.club).filter(is_keeper=True).exclude(pk=player.pk).exists():
        raise Refused(_("A club needs a keeper. Make somebody else one first."))
    player.is_keeper = is_keeper
    player.save()
    notify_player(player, (news.MadeKeeper if is_keeper else news.NoLongerKeeper)(player.club))


def part_with(player: ClubPlayer, state: str = State.LEFT) -> None:
    """Their name stays in the ledger. The club outlives its keepers, and ends with its last member."""
    club = player.club
    if player.state == State.ASKING:
        _close_request(player)
    player.state, player.is_keeper, player.zone, player.can_play_until = state, False, "", None
    player.save()
    player.night_answers.all().delete()
    # Whatever asks them for an answer, and whatever says that they can play.
    asks = Q(user=player.user_id or 0, topic__startswith=f"club {club.pk} ") & ~Q(answer_at="")
    withdraw_all(asks | Q(link=CanPlayNow(club, player).link()))
    for room_id in club.rooms.filter(members__user=player.user_id or 0).order_by("pk").values_list("pk", flat=True):
        with suppress(RoomGone), editing(room_id) as table:
            leave_room(table, player.user_id or 0)
    Notice.objects.filter(user=player.user_id or 0, room__club=club).delete()
    if members(club).exists():
        ensure_a_keeper(club)
    else:
        close(club)


def _able_members(club: Club) -> QuerySet[ClubPlayer]:
    """Somebody who was added by name is not, until they have opened their link."""
    able = members(club).filter(user__is_active=True).exclude(user__banned_until__gt=timezone.now())
    return able.exclude(user__personal_link__club_id=club.pk, user__last_login=None)


def ensure_a_keeper(club: Club) -> None:
    """If no keeper can come to the site, the member of longest standing who can becomes one."""
    by_claim = ("-is_keeper", "since", "pk")
    if heir := _able_members(club).order_by(*by_claim).first() or members(club).order_by(*by_claim).first():
        set_keeper(heir, True)


def close(club: Club) -> None:
    """Its ledger goes with it. The matches stay in their players' histories."""
    for room_id in club.rooms.filter(closed_at=None).order_by("pk").values_list("pk", flat=True):
        with suppress(RoomGone), editing(room_id) as table:
            close_room(table, Ending.ABANDONED)
    withdraw_all(Q(topic__startswith=f"club {club.pk} ") & ~Q(answer_at=""))
    PersonalLink.objects.filter(club_id=club.pk).update(club_id="")
    club.scorepads.filter(owner=None).delete()
    club.scorepads.update(players=[])
    club.matches.update(rules_name="")
    club.delete()


def add_relative(club: Club, name: str) -> ClubPlayer:
    relatives = club.players.filter(state=State.RELATIVE)
    if relatives.count() >= MOST_RELATIVES:
        raise Refused(_("A club's ledger can name up to %(count)d relatives.") % {"count": MOST_RELATIVES})
    return club.players.create(state=State.RELATIVE, relative_name=name)


def notify_player(player: ClubPlayer, what: News) -> None:
    """A relative, or somebody who has deleted their account, cannot be told."""
    if player.user_id:
        notify(player.user_id, what)


def remove_relative(player: ClubPlayer) -> None:
    """Like a member who leaves, they stay in the results that they played."""
    if any(player.pk in players for players in player.club.scorepads.values_list("players", flat=True)):
        player.state = State.LEFT
        player.save()
    else:
        player.delete()
