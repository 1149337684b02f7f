"""Who is in a tournament. Each function takes the sheet of an event that is being changed."""

from collections.abc import Iterable, Sequence

from django.utils.translation import gettext as _

from accounts.blocks import blocks_of
from accounts.models import User
from courtpiece_site.core.refusals import Forbidden, Refused
from games.models import Entrant, EventPlayer, Fixture
from games.notices.sending import notify_each, withdraw

from . import log, news, results
from .access import is_barred
from .draw import add_entrant, move_to
from .scheduling import is_checking_in
from .sheet import Sheet, State


def _require_room(sheet: Sheet, more: int) -> None:
    counted = [
        p
        for each in sheet.entrants.values()
        for p in sheet.people_of(each)
        if each.number is not None or p.state != State.REMOVED
    ]
    if len(counted) + more > sheet.most_people:
        raise Refused(_("This tournament has room for %(count)d people.") % {"count": sheet.most_people})


def _require_welcome(sheet: Sheet, user: User, own: EventPlayer | None) -> None:
    if sheet.event.ended_at or not sheet.event.is_online:
        raise Refused(_("This tournament takes no entries."))
    if (own and own.state == State.REMOVED) or is_barred(sheet.event, user.pk):
        raise Forbidden(_("You were taken out of this tournament or its club, so you cannot enter."))
    if own is None:
        _require_room(sheet, 1)


def _newcomer(sheet: Sheet, user: User) -> EventPlayer:
    return EventPlayer(event=sheet.event, user=user, state=State.HERE if is_checking_in(sheet.event) else State.ENTERED)


def enter(sheet: Sheet, user: User) -> None:
    """It also checks in somebody who has entered, and brings back somebody who was resting or had withdrawn."""
    _require_welcome(sheet, user, own := sheet.player_of(user.pk))
    if own is None:
        add_entrant(sheet.event, _newcomer(sheet, user))
    elif own.state != State.HERE and is_checking_in(sheet.event):
        if own.state != State.ENTERED:
            log.write(sheet.event, "back", who=[own.pk])
        own.state = State.HERE
        own.save()
    user.notices.filter(topic=news.EventNews(sheet.event).topic()).exclude(event=news.TableReady.event).delete()


def needs_a_partner(sheet: Sheet, entrant: Entrant) -> bool:
    people = sheet.people_of(entrant)
    return entrant.number is None and len(people) < sheet.entrant_size and people[0].has_a_seat


def join(sheet: Sheet, entrant: Entrant, user: User) -> None:
    """As the partner of somebody who has entered alone."""
    _require_welcome(sheet, user, own := sheet.player_of(user.pk))
    if own and own.entrant_id == entrant.pk:
        return
    if own and not needs_a_partner(sheet, sheet.entrants[own.entrant_id]):
        raise Refused(_("You already have a partner in this tournament."))
    if not needs_a_partner(sheet, entrant) or sheet.people_of(entrant)[0].user_id in blocks_of(user.pk):
        raise Forbidden(_("This link has been used or replaced. Ask for a new one."))
    move_to(entrant, own or _newcomer(sheet, user))
    notify_each(sheet.users(sheet.people_of(entrant)), news.PartnerChanged(sheet.event))


def leave(sheet: Sheet, player: EventPlayer) -> None:
    """By their own choice. Their results stand, and a partner plays on with a computer."""
    if player.state in (State.LEFT, State.REMOVED) or sheet.event.ended_at:
        return
    withdraw(player.user_id or 0, news.EventNews(sheet.event))
    entrant = sheet.entrants[player.entrant_id]
    partners = [each for each in sheet.people_of(entrant) if each != player]
    notify_each(sheet.users(partners), news.PartnerChanged(sheet.event))
    if entrant.number is None:
        (player if partners else entrant).delete()
    else:
        log.write(sheet.event, "left", who=[player.pk])
        _take_out(sheet, entrant, [player], State.LEFT)


def remove(sheet: Sheet, entrant: Entrant, actor: User) -> None:
    """By an organiser. Online their row stays, so that they cannot simply enter again."""
    people = sheet.people_of(entrant)
    if all(player.state == State.REMOVED for player in people):
        return
    if entrant.number is None and not sheet.event.is_online:
        entrant.delete()
        return
    log.write(sheet.event, "removed", actor, who=log.ids(people))
    told = set(sheet.users(people)) - {actor.pk}
    _take_out(sheet, entrant, people, State.REMOVED)
    notify_each(told, news.TakenOut(sheet.event))


def _take_out(sheet: Sheet, entrant: Entrant, players: Iterable[EventPlayer], state: str) -> None:
    for player in players:
        player.state = state
        player.save()
    fixture = sheet.fixture_of(entrant, sheet.latest)
    if fixture and fixture.is_open and (side := fixture.side_of(entrant.number)) is not None:
        people = [each for each in sheet.people_at(fixture.sides[side]) if not each.is_computer]
        if all(each.state in (State.LEFT, State.REMOVED) for each in people):
            results.store(sheet, fixture, {"forfeit": [side]}, Fixture.Source.SITE)


def bring_back(sheet: Sheet, entrant: Entrant, actor: User) -> None:
    """Online they are only let in again: whether they are here is for them to say."""
    people = [each for each in sheet.people_of(entrant) if each.state == State.REMOVED]
    if entrant.number is None:
        _require_room(sheet, len(people))
    for player in people:
        absent = State.ENTERED if entrant.number is None else State.RESTING
        player.state = absent if sheet.event.is_online and not player.is_computer else State.HERE
        player.save()
    if people:
        log.write(sheet.event, "back", actor, who=log.ids(people))
        notify_each(sheet.users(people), news.BroughtBack(sheet.event))


def add_typed(sheet: Sheet, lines: Sequence[Sequence[str]]) -> None:
    """With real cards. Each line has one name or two."""
    if not sheet.takes_entrants:
        raise Refused(_("Only a Swiss or a drive can take late entrants."))
    _require_room(sheet, sum(map(len, lines)))
    for names in lines if sheet.entrant_size == 2 else [[name] for line in lines for name in line]:
        add_entrant(sheet.event, *(EventPlayer(typed_name=name) for name in names))


def fit_to_system(sheet: Sheet) -> None:
    """For a tournament that has not begun, and whose system may have changed. A drive has no pairs."""
    _require_room(sheet, 0)
    for entrant in sheet.entrants.values():
        for player in sheet.people_of(entrant)[sheet.entrant_size :]:
            add_entrant(sheet.event, player)


def reserves(sheet: Sheet) -> list[EventPlayer]:
    """Online, those who have entered and are not in the draw."""
    return [player for each in sheet.undrawn for player in sheet.people_of(each) if player.has_a_seat]


def replace(sheet: Sheet, player: EventPlayer, newcomer: EventPlayer, actor: User) -> None:
    """Online it holds from the next round, so that nobody is seated at a deal which they have seen elsewhere."""
    entrant = sheet.entrants[player.entrant_id]
    if sheet.event.ended_at:
        raise Refused(_("This tournament takes no entries."))
    if entrant.number is None and not sheet.event.is_online:
        player.typed_name, player.user = newcomer.typed_name, None
        player.save()
        return
    told = sheet.users(each for each in sheet.people_of(entrant) if each != player)
    if newcomer.pk:
        told += sheet.users(each for each in sheet.people_of(sheet.entrants[newcomer.entrant_id]) if each != newcomer)
    notify_each(told, news.PartnerChanged(sheet.event))
    notify_each(sheet.users([player]), news.TakenOut(sheet.event))
    notify_each(sheet.users([newcomer]), news.BroughtBack(sheet.event))
    if not sheet.event.is_online:
        newcomer.state = player.state
    player.state = State.REPLACED
    player.save()
    newcomer.event = sheet.event
    move_to(entrant, newcomer)
    log.write(sheet.event, "replaced", actor, who=[player.pk], other=[newcomer.pk])


def respell(sheet: Sheet, player: EventPlayer, name: str, actor: User) -> None:
    player.typed_name = name
    player.save()
    log.write(sheet.event, "respelt", actor, who=[player.pk])


def claim(sheet: Sheet, player: EventPlayer, user: User) -> None:
    """With real cards, somebody who has their entrant's link says which name is theirs, so that a title finds them."""
    if player.user_id not in (None, user.pk) or sheet.player_of(user.pk) not in (None, player):
        raise Refused(_("That name is somebody else's, or you already have another in this tournament."))
    player.user = user
    player.save()
