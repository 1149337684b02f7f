"""Club nights: setting them, answering them, and reminding people. Each change is made under the club's lock."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from django.db.models import Count, F, Q, QuerySet
from django.http import Http404
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.models import User
from courtpiece_site.core.refusals import Refused
from games.live.registry import sweep
from games.models import Club, ClubPlayer, Night, NightAnswer, NightPlan
from games.notices.sending import notify_each, withdraw, withdraw_all

from . import membership, night_news

Answer = NightAnswer.Answer
WEEKS_AHEAD = 4
REMINDER, DOORS_OPEN, LASTS = timedelta(minutes=30), timedelta(minutes=30), timedelta(hours=3)
SOON = timedelta(hours=6)
"""Home leads with a night that is this near, even if it begins after midnight."""
KEPT = timedelta(days=7)


@dataclass(frozen=True)
class NightNow:
    """A night as one member sees it."""

    night: Night
    answers: list[NightAnswer]
    reader: ClubPlayer

    def people(self, answer: str) -> list[User | None]:
        return [each.player.user for each in self.answers if each.answer == answer]

    @property
    def groups(self) -> list[tuple[str, list[User | None]]]:
        titles = {Answer.IN: _("Coming"), Answer.MAYBE: _("Maybe"), Answer.OUT: _("Not this time")}
        return [(title, people) for answer, title in titles.items() if (people := self.people(answer))]

    @property
    def choices(self) -> list[tuple[str, str, bool]]:
        own = next((each.answer for each in self.answers if each.player_id == self.reader.pk), "")
        return [(value, str(label), value == own) for value, label in Answer.choices]

    @property
    def is_coming(self) -> bool:
        return any(each.player_id == self.reader.pk and each.answer != Answer.OUT for each in self.answers)

    @property
    def tally(self) -> str:
        count = len(self.people(Answer.IN))
        if count >= 4:
            words = ngettext(
                "%(count)d in, enough for a table", "%(count)d in, enough for %(tables)d tables", count // 4
            )
            return words % {"count": count, "tables": count // 4}
        if count == 0:
            return _("Nobody is in yet")
        words = ngettext("%(count)d in, we need one more", "%(count)d in, we need %(more)d more", 4 - count)
        return words % {"count": count, "more": 4 - count}

    @property
    def is_on(self) -> bool:
        return self.night.starts_at - DOORS_OPEN <= timezone.now()

    def is_today(self, zone: str) -> bool:
        starts, now, clocks = self.night.starts_at, timezone.now(), ZoneInfo(self.reader.zone or zone)
        return starts - now < SOON or starts.astimezone(clocks).date() == now.astimezone(clocks).date()


def coming(club: Club | None = None) -> QuerySet[Night]:
    """Those that are not over, with any that have been called off."""
    nights = Night.objects.filter(starts_at__gt=timezone.now() - LASTS)
    return nights.filter(club=club) if club else nights


def is_on(club: Club) -> bool:
    return coming(club).filter(called_off=False, starts_at__lte=timezone.now() + DOORS_OPEN).exists()


def next_nights(readers: Iterable[ClubPlayer]) -> dict[str, NightNow]:
    """By club id, for those of these members' clubs that have one."""
    by_club = {reader.club_id: reader for reader in readers}
    latest_first = coming().filter(club__in=by_club, called_off=False).select_related("club__plan").reverse()
    nights = {night.club_id: night for night in latest_first}
    of_members = NightAnswer.objects.filter(night__in=nights.values(), player__state=ClubPlayer.State.MEMBER)
    answers = list(of_members.select_related("player__user"))
    return {
        club_id: NightNow(night, [each for each in answers if each.night_id == night.pk], by_club[club_id])
        for club_id, night in nights.items()
    }


def set_plan(keeper: ClubPlayer, wanted: NightPlan) -> None:
    """A night that keeps its time keeps its answers. Every other member is told of the new plan."""
    club = keeper.club
    plan = NightPlan.objects.filter(club=club).first() or NightPlan(club=club)
    columns = {name: getattr(wanted, name) for name in ("zone", "first_day", "time", "weekly")}
    before = plan.pk and _starts(plan)
    vars(plan).update(columns, changes=plan.changes + 1)
    plan.save()
    if before == _starts(plan):
        return
    for night in _still_to_begin(club).exclude(planned_at__in=_starts(plan)):
        _forget(night)
    _make_nights(plan)
    if first := _still_to_begin(club).filter(called_off=False).first():
        notify_each(_others(keeper), night_news.NightSet(first))


def end_plan(keeper: ClubPlayer) -> None:
    for night in coming(keeper.club).filter(called_off=False):
        call_off(keeper, night)
    keeper.club.nights.all().delete()
    NightPlan.objects.filter(club=keeper.club).delete()


def move(keeper: ClubPlayer, night: Night, starts_at: datetime) -> None:
    """It also brings back a night that was called off."""
    if night.called_off or night.starts_at != starts_at:
        night.starts_at, night.called_off, night.reminded = starts_at, False, False
        _save_and_tell(keeper, night, night_news.NightMoved(night))
        if starts_at <= timezone.now() + REMINDER:
            # For those who had answered, a reminder would take the place of the news that it has moved.
            _remind(night, but_for=night.answers.all())


def call_off(keeper: ClubPlayer, night: Night) -> None:
    if not night.called_off:
        night.called_off = True
        _save_and_tell(keeper, night, night_news.NightCalledOff(night))


def answer(player: ClubPlayer, night: Night, said: str) -> None:
    if night.called_off or said not in Answer.values:
        raise Refused(_("That night has been called off, or is over."))
    NightAnswer.objects.update_or_create(night=night, player=player, defaults={"answer": said})
    withdraw(player.user_id or 0, night_news.NightNews(night))


def _save_and_tell(keeper: ClubPlayer, night: Night, news: night_news.NightNews) -> None:
    night.save()
    NightPlan.objects.filter(club=night.club_id).update(changes=F("changes") + 1)
    withdraw_all(Q(topic=news.topic()))
    answered = set(night.answers.values_list("player__user", flat=True))
    notify_each([user_id for user_id in _others(keeper) if user_id in answered], news)


def _forget(night: Night) -> None:
    withdraw_all(Q(topic=night_news.NightNews(night).topic()))
    night.delete()


def _others(keeper: ClubPlayer) -> list[int]:
    return list(membership.members(keeper.club).exclude(pk=keeper.pk).values_list("user", flat=True))


def _still_to_begin(club: Club) -> QuerySet[Night]:
    return club.nights.filter(starts_at__gt=timezone.now())


def _starts(plan: NightPlan) -> list[datetime]:
    now = timezone.now()
    today = now.astimezone(ZoneInfo(plan.zone)).date()
    return [start for day in plan.days_from(today, WEEKS_AHEAD + 1) if (start := plan.start_on(day)) > now][
        :WEEKS_AHEAD
    ]


def _make_nights(plan: NightPlan) -> None:
    nights = (Night(club_id=plan.club_id, planned_at=start, starts_at=start) for start in _starts(plan))
    Night.objects.bulk_create(nights, ignore_conflicts=True)


@sweep(every=timedelta(minutes=10))
def keep_nights_ahead(now: datetime) -> None:
    Night.objects.filter(starts_at__lt=now - KEPT, planned_at__lt=now - KEPT).delete()
    ahead = Count("club__nights", filter=Q(club__nights__planned_at__gt=now))
    for club_id in NightPlan.objects.alias(ahead=ahead).filter(weekly=True, ahead__lt=WEEKS_AHEAD).values_list("club"):
        with suppress(Http404), membership.changing(*club_id) as club:
            for plan in NightPlan.objects.filter(club=club):
                _make_nights(plan)


@sweep(every=timedelta(seconds=10))
def remind(now: datetime) -> None:
    """Everybody but those who have said no."""
    due = Night.objects.filter(reminded=False, called_off=False, starts_at__range=(now - REMINDER, now + REMINDER))
    for night_id, club_id in list(due.values_list("pk", "club")):
        with suppress(Http404), membership.changing(club_id):
            for night in due.filter(pk=night_id).select_related("club"):
                _remind(night, but_for=night.answers.filter(answer=Answer.OUT))


def _remind(night: Night, but_for: QuerySet[NightAnswer]) -> None:
    Night.objects.filter(pk=night.pk).update(reminded=True)
    told = membership.members(night.club).exclude(pk__in=but_for.values("player"))
    notify_each(list(told.values_list("user", flat=True)), night_news.NightSoon(night))
