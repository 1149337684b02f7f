"""A tournament from its start to its end. Each function takes an event that is being changed."""

from datetime import timedelta

from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from courtpiece_site.core.refusals import Refused
from games.models import Event, EventRound, Fixture
from games.notices.sending import notify_each, withdraw_all
from games.pairing import event as pure
from games.pairing.rounds import next_round

from . import draw, log, news, tables
from .changing import finish_round
from .planning import MOST_ROUNDS
from .scheduling import is_checking_in
from .sheet import Sheet, State

DELAY = timedelta(minutes=10)


def begin(event: Event, actor: User | None = None) -> None:
    if event.began_at or event.ended_at:
        return
    if actor and not is_checking_in(event):
        # Nobody has had the chance to check in.
        event.players.filter(state=State.ENTERED).update(state=State.HERE)
    draw.make_first_draw(event)
    event.began_at = timezone.now()
    log.write(event, "began", actor)
    go_on(event, actor)


def is_between_rounds(sheet: Sheet) -> bool:
    return sheet.event.is_running and (sheet.latest is None or sheet.latest.finished_at is not None)


def go_on(event: Event, actor: User | None = None) -> None:
    """Pair the next round, or end the tournament if there is none."""
    if not is_between_rounds(sheet := Sheet(event)):
        return
    if len(sheet.rounds) < event.length:
        draw.draw_late_entrants(event)
        sheet = Sheet(event)
    if not (coming := coming_round(sheet)):
        end(event, actor)
        return
    round = EventRound.objects.create(event=event, number=len(sheet.rounds) + 1)
    # In a knockout the rows' order is the bracket, and the byes come first. Tables are still numbered from 1.
    numbers = {each: number for number, each in enumerate(sorted(coming, key=lambda each: each.is_bye), 1)}
    Fixture.objects.bulk_create(_fixture(sheet, round, numbers[each], each) for each in coming)
    event.next_at = None
    log.write(event, "paired", actor, round=round.number)
    if event.is_online:
        sitting_out = (sheet.people_at(each.sides[0]) for each in coming if each.is_bye)
        notify_each(sheet.users(p for people in sitting_out for p in people if p.is_here), news.SitsOut(event))


def coming_round(sheet: Sheet) -> pure.Round:
    """Empty if there is none. Computers do not play on by themselves."""
    people = [each for each in sheet.drawn if sheet.has_a_person(each)]
    return () if all(map(sheet.is_out, people)) else next_round(sheet.results)


def _fixture(sheet: Sheet, round: EventRound, number: int, paired: pure.Fixture) -> Fixture:
    fixture = Fixture(round=round, number=number, sides=[*map(list, paired.sides)], is_open=not paired.is_bye)
    absent = [side for side, entrants in enumerate(paired.sides) if sheet.results.out.issuperset(entrants)]
    if absent and not paired.is_bye:
        fixture.is_open, fixture.result, fixture.source = False, {"forfeit": absent}, Fixture.Source.SITE
    return fixture


def can_be_undone(sheet: Sheet) -> bool:
    """The forfeits of those who were out when it was paired are no results."""
    fixtures = sheet.fixtures_of(sheet.latest)
    given = (each.result and (each.source != Fixture.Source.SITE or each.progress is not None) for each in fixtures)
    return bool(sheet.event.is_running and fixtures and not any(given))


def undo(event: Event, actor: User) -> None:
    if not can_be_undone(sheet := Sheet(event)) or not (round := sheet.latest):
        raise Refused(_("Only a round that has no results can be undone."))
    for fixture in sheet.fixtures_of(round):
        tables.stop(event, fixture)
    log.write(event, "undone", actor, round=round.number)
    withdraw_all(Q(topic=news.EventNews(event).topic(), event=news.SitsOut.event))
    round.delete()
    event.next_at = timezone.now() + DELAY
    if len(sheet.rounds) == 1 and not event.is_online:
        event.began_at = event.next_at = None
        event.entrants.update(number=None)


def put_off(event: Event, actor: User) -> None:
    if event.is_running and event.next_at:
        event.next_at = timezone.now() + DELAY
        log.write(event, "delayed", actor)


def can_have_another_round(sheet: Sheet) -> bool:
    event = sheet.event
    return bool(sheet.system.has_a_length and event.began_at and not event.called_off and event.length < MOST_ROUNDS)


def add_round(event: Event, actor: User) -> None:
    """It reopens a tournament that has ended."""
    if not can_have_another_round(sheet := Sheet(event)):
        raise Refused(_("This tournament cannot have another round."))
    event.length = len(sheet.rounds) + 1 if event.ended_at else event.length + 1
    log.write(event, "length", actor, round=event.length)
    if event.ended_at:
        event.ended_at, event.next_at = None, timezone.now() + DELAY
        withdraw_all(Q(topic=news.EventNews(event).topic(), event=news.Over.event))


def end(event: Event, actor: User | None = None) -> None:
    if not is_between_rounds(sheet := Sheet(event)):
        raise Refused(_("A tournament can end only when every table has a result."))
    event.ended_at, event.next_at = timezone.now(), None
    log.write(event, "ended", actor)
    withdraw_all(Q(topic=news.EventNews(event).topic()))
    notify_each(sheet.users(p for each in sheet.drawn for p in sheet.people_of(each)), news.Over(event))


def call_off(event: Event, actor: User | None, told: news.CalledOff) -> None:
    """Its results stay, and nobody wins."""
    sheet = Sheet(event)
    for fixture in sheet.fixtures_of(sheet.latest):
        if fixture.is_open:
            tables.stop(event, fixture)
            Fixture.objects.filter(pk=fixture.pk).update(is_open=False, result={"void": True}, source="site")
    if sheet.latest and not sheet.latest.finished_at:
        finish_round(sheet.latest)
    event.ended_at, event.next_at, event.called_off = event.ended_at or timezone.now(), None, True
    log.write(event, "called_off", actor)
    withdraw_all(Q(topic=told.topic()))
    notify_each({*sheet.users(), *event.organisers.values_list("user", flat=True)} - {actor and actor.pk}, told)


def delete(event: Event, actor: User) -> None:
    """Those who were waiting for it are told that it is off."""
    told = set() if event.ended_at else set(Sheet(event).users()) - {actor.pk}
    withdraw_all(Q(topic__startswith=news.EventNews(event).topic()))
    notify_each(told, news.Deleted(event))
    event.delete()
