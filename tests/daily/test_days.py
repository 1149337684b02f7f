"""Making a day, playing it, and what midnight, outages and races do to that."""

from datetime import UTC, date, datetime, timedelta
from functools import partial

import pytest
from django.utils import timezone

from courtpiece_site.core.refusals import Refused
from games.daily import choosing_deals, entries
from games.daily.scoring import RULES
from games.live import thinking
from games.live.tasks import attend
from games.live.thinking import Readiness
from games.models import DailyDay, DailyDeal, DailyReply, Ending, Match, Room
from games.rules import Round, check_record
from tests.support.daily import SECRET, actions_at, made_day, play_deals
from tests.support.races import race
from tests.support.tables import account, client_of, look, page_of, play_one, tell, wait

pytestmark = pytest.mark.django_db
TODAY = date(2027, 3, 3)


@pytest.fixture
def clock(time_machine, settings):
    """Noon in Karachi."""
    settings.TIME_ZONE = "Asia/Karachi"
    time_machine.move_to(datetime(2027, 3, 3, 7, tzinfo=UTC), tick=False)
    return time_machine


@pytest.fixture
def master(monkeypatch):
    """Sets what this process believes of Master, without loading it."""
    return partial(monkeypatch.setattr, thinking.master, "_state")


def test_the_deals_are_the_first_six_shuffles_that_tell_the_computers_apart(clock):
    day = made_day()
    deals = list(day.deals.all())
    assert [deal.caller for deal in deals].count(0) >= 2
    assert [deal.shuffle for deal in deals] == sorted({deal.shuffle for deal in deals}) and day.tried > len(deals) == 6
    for deal in deals:
        assert len(deal.field) == 2
        for play in deal.computers.values():
            assert Round.replay(
                RULES, deal.caller, [day.shuffler(deal.shuffle).deck(0)], play["actions"].split()
            ).board.ending
    again = made_day(TODAY + timedelta(days=1), afresh=True)
    assert [deal.computers for deal in again.deals.all()] == [deal.computers for deal in deals]


def test_the_same_play_gets_the_same_replies_even_from_other_code(clock, monkeypatch):
    made_day(deals=1)
    first = play_deals(account("esha"), clock).current_round.actions
    DailyReply.objects.all().delete()
    assert play_deals(account("farid"), clock).current_round.actions == first
    monkeypatch.setattr("games.bots.choose", lambda level, view, *args, **options: view.legal[-1])
    assert play_deals(account("gita"), clock).current_round.actions == first


def test_a_day_is_six_deals_once_each_and_one_line_of_history(clock):
    made_day()
    esha = account("esha")
    room = play_deals(esha, clock).room
    with pytest.raises(Refused, match="no hints"):
        tell(room, esha, "start"), tell(room, esha, "hint")
    play_deals(esha, clock, 5)
    with pytest.raises(Refused, match="played all"):
        tell(room, esha, "start")
    client = client_of(esha)
    assert client.post("/daily/play/").url == "/daily/"
    assert sorted(Match.objects.values_list("daily_deal__number", flat=True)) == [1, 2, 3, 4, 5, 6]
    assert client.get("/matches/").text.count('class="outcome') == 1
    assert "6 of 6 deals played" in client.get("/matches/").text
    assert ">0/0<" in client.get("/players/esha/").text
    assert len(client.post("/accounts/download/").getvalue().split(b'"tricks_ahead"')) == 7


def test_the_table_waits_while_master_loads_and_lets_no_other_level_reply(clock, master):
    made_day(deals=1)
    DailyDay.objects.update(level="master"), DailyReply.objects.all().delete()
    master(Readiness.WARMING)
    room = entries.play(account("esha"))
    play_one(room), play_one(room)
    clock.shift(60)
    attend(room.pk)
    assert len(actions_at(room)) == 2 and not look(room).match.standing_in


def test_where_master_cannot_run_the_whole_day_is_smarts_and_says_so(clock, master, client):
    made_day()
    DailyDay.objects.update(level="master")
    master(Readiness.UNAVAILABLE)
    choosing_deals.hand_out_days(timezone.now())
    assert not DailyDeal.objects.exists()
    while DailyDay.objects.get(pk=TODAY).made < 6:
        choosing_deals.make_day(TODAY.isoformat())
    assert "Smart plays the other three seats all day" in client.get("/daily/").text


@pytest.mark.parametrize("first_after_midnight", ["timer", "move"])
def test_midnight_in_mid_deal_ends_it_and_keeps_the_deals_before(clock, first_after_midnight):
    made_day(deals=2)
    esha = account("esha")
    play_deals(esha, clock)
    room = entries.play(esha)
    wait(room, clock, 60)
    field = DailyDeal.objects.get(number=2).field
    clock.move_to(datetime(2027, 3, 3, 18, 59, 59, tzinfo=UTC), tick=False)
    attend(room.pk)
    assert look(room).running
    clock.shift(1)
    attend(room.pk) if first_after_midnight == "timer" else play_one(room)
    assert look(room).match.ending == Ending.ABANDONED
    assert (len(esha.daily_entries.get().results), DailyDeal.objects.get(number=2).field) == (1, field)
    assert "closed before this deal was finished" in page_of(room, esha)
    with pytest.raises(Refused, match="has closed"):
        tell(room, esha, "start")
    made_day(deals=1)
    assert look(entries.play(esha)).match.daily_deal.day_id == TODAY + timedelta(days=1)


def test_a_site_that_was_down_for_three_days_closes_the_old_and_makes_only_today(clock, master, client):
    master(Readiness.UNAVAILABLE)
    made_day(deals=1), choosing_deals.hand_out_days(timezone.now())
    room = entries.play(esha := account("esha"))
    clock.shift(timedelta(days=3))
    assert client.get("/daily/").status_code == 200
    assert entries.play(esha) is None
    assert "trying out today" in client_of(esha).get("/daily/").text
    choosing_deals.hand_out_days(timezone.now()), attend(room.pk)
    while not DailyDeal.objects.filter(day="2027-03-06").exists():
        choosing_deals.make_day("2027-03-04"), choosing_deals.make_day("2027-03-06")
    assert client_of(esha).get("/daily/preparing/").headers["HX-Refresh"] == "true"
    assert look(room).match.ending == Ending.ABANDONED and entries.play(esha) != room
    days = [(day.date.day, day.offered, day.made) for day in DailyDay.objects.order_by("date")]
    assert days == [(3, True, 1), (4, False, 0), (6, True, 1), (7, False, 0)]
    assert [client.get(f"/daily/2027-03-0{day}/").status_code for day in range(3, 8)] == [200, 404, 404, 200, 404]


def test_the_secret_is_shown_at_the_close_and_then_the_record_proves_the_deal(clock):
    day = made_day(deals=1)
    match = play_deals(esha := account("esha"), clock)
    client, record = client_of(esha), f"/matches/{match.pk}/record.json"
    assert day.commitment in client.get("/daily/").text and day.commitment in page_of(match.room, esha)
    assert "shuffle" not in (before := client.get(record).json()) and check_record(before).rounds[0]
    clock.shift(timedelta(days=1))
    assert SECRET in client.get(day.get_absolute_url()).text
    assert (after := client.get(record).json())["shuffle"]["commitment"] == day.commitment and check_record(after)
    choosing_deals.forget_old_replies(timezone.now())
    assert not DailyReply.objects.exists()


@pytest.mark.django_db(transaction=True)
def test_two_tabs_that_start_at_once_get_one_table():
    made_day(deals=1)
    esha = account("esha")
    assert race(*[partial(entries.play, esha)] * 4) == 4
    assert (esha.daily_entries.count(), Room.objects.count(), Match.objects.count()) == (1, 1, 1)


@pytest.mark.django_db(transaction=True)
def test_a_day_that_is_made_twice_at_once_is_the_day_that_one_worker_makes(master):
    master(Readiness.UNAVAILABLE)
    race(*[partial(choosing_deals.hand_out_days, timezone.now())] * 2)
    today = timezone.localdate()
    DailyDay.objects.filter(pk=today).update(secret=SECRET)
    while DailyDay.objects.get(pk=today).made < 6:
        race(*[partial(choosing_deals.make_day, today.isoformat())] * 2)
    alone = made_day(today + timedelta(days=9))
    facts = ("number", "shuffle", "computers", "field")
    assert list(DailyDeal.objects.filter(day=today).values(*facts)) == list(alone.deals.values(*facts))
