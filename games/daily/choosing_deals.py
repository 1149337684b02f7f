"""Choosing a day's deals: a worker tries one shuffle after another, and keeps those on which skill shows."""

from datetime import date, datetime, timedelta
from typing import Any

from celery import shared_task
from django.conf import settings
from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from games import bots
from games.live import thinking
from games.live.registry import sweep
from games.live.tasks import left_for_later
from games.live.thinking import FALLBACK, MASTER, Readiness
from games.live.workers import send_task
from games.models import DailyDay, DailyDeal, DailyEntry, DailyReply
from games.models.daily import DEALS_A_DAY
from games.rules import Action, Round, Standing, settle

from .replies import seeded_choice
from .scoring import RULES, SEAT, result_of

CALLERS = (0, 1, 2, 0, 3, 1)
LEASE = timedelta(seconds=30)
"""For one shuffle. If its worker dies, another takes over after this long."""
DAY, WEEK = timedelta(days=1), timedelta(days=7)
BATCH = 20_000


def day_on(when: date) -> DailyDay:
    """Its secret is drawn when it is first asked for."""
    return DailyDay.objects.get_or_create(date=when)[0]


def locked_day(when: date) -> DailyDay:
    return DailyDay.objects.select_for_update(no_key=True).get(pk=when)


@sweep(every=timedelta(seconds=2))
def hand_out_days(now: datetime) -> None:
    """Today, and then tomorrow. A site that keeps Master unloaded makes them only while somebody plays them."""
    today = timezone.localdate(now)
    days = [day_on(today), day_on(today + DAY)]
    if not days[0].offered:
        DailyDay.objects.filter(pk=today).update(offered=True)
    for day in days:
        if day.level == MASTER and thinking.master.is_unavailable:
            _begin_again_with_smart(day.date)
    unmade = next((day for day in days if day.made < DEALS_A_DAY), None)
    if unmade and (settings.MASTER_AT_START or DailyEntry.objects.filter(day__gt=today - WEEK).exists()):
        ask_for(unmade.date)


def ask_for(when: date) -> None:
    """Have a worker go on with this day, unless one has it in hand."""
    now = timezone.now()
    free = DailyDay.objects.filter(Q(leased_until=None) | Q(leased_until__lt=now), pk=when, made__lt=DEALS_A_DAY)
    if free.update(leased_until=now + LEASE):
        send_task("games.make_day", when.isoformat())


@shared_task(name="games.make_day")
def make_day(when: str) -> None:
    """Try one more shuffle. Safe to run twice, or to cut short."""
    with left_for_later():
        day = DailyDay.objects.get(pk=when)
        if day.made == DEALS_A_DAY or day.closed:
            return
        readiness = Readiness.UNAVAILABLE if day.level == FALLBACK else thinking.master.readiness()
        if readiness is not Readiness.WARMING:
            try_next_shuffle(day, MASTER if readiness is Readiness.READY else FALLBACK)
        DailyDay.objects.filter(pk=when).update(leased_until=None)
        if readiness is not Readiness.WARMING:
            ask_for(day.date)


def try_next_shuffle(day: DailyDay, level: str) -> None:
    """`level` is the best that this worker has. Nothing is stored if another worker got there first."""
    replies: dict[str, Action] = {}
    triers = bots.LEVELS[: bots.LEVELS.index(level) + 1]
    computers = {trier: _play(day, trier, level, replies) for trier in triers}
    results = [str(each["result"]) for each in computers.values()]
    with transaction.atomic():
        fresh = locked_day(day.date)
        if (fresh.tried, fresh.level) != (day.tried, day.level):
            return
        if len(set(results)) > 1:
            deal = fresh.deals.create(
                number=day.made + 1,
                shuffle=day.tried,
                caller=CALLERS[day.made],
                computers=computers,
                field={result: results.count(result) for result in results},
            )
            DailyReply.objects.bulk_create(DailyReply(deal=deal, after=after, action=a) for after, a in replies.items())
            fresh.made += 1
        fresh.tried, fresh.level = day.tried + 1, day.level or level
        fresh.save()


def _play(day: DailyDay, trier: str, others: str, replies: dict[str, Action]) -> dict[str, Any]:
    """The next shuffle with `trier` in the player's seat. The others' choices are kept in `replies`."""
    caller = CALLERS[day.made]
    round = Round.start(RULES, caller, day.shuffler(day.tried).deck(0))
    while (seat := round.board.turn) is not None:
        view, after = round.view(seat), " ".join(round.actions)
        if seat != SEAT and after not in replies:
            replies[after] = seeded_choice(day, day.tried, others, view)
        round = round.after(seeded_choice(day, day.tried, trier, view) if seat == SEAT else replies[after])
    return {"actions": " ".join(round.actions), "result": result_of(settle(Standing(caller), round.board))}


@transaction.atomic
def _begin_again_with_smart(when: date) -> None:
    """For a day that was made before Master stopped working, as long as nobody has entered it."""
    day = locked_day(when)
    if not day.entries.exists():
        day.deals.all().delete()
        day.level, day.tried, day.made = FALLBACK, 0, 0
        day.save()


@sweep(every=timedelta(minutes=5))
def forget_old_replies(now: datetime) -> None:
    closed = DailyDeal.objects.filter(day__lt=timezone.localdate(now))
    old = DailyReply.objects.filter(deal__in=closed).values("pk")[:BATCH]
    DailyReply.objects.filter(pk__in=old).delete()
