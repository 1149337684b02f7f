"""Percentages, tables and streaks, against figures worked out by hand."""

from datetime import UTC, date, datetime, timedelta

import pytest

from games.daily.days import days_of, result_in_words, streak
from games.daily.standings import standings
from games.models import DailyDay, DailyEntry, Notice
from tests.support.clubs import club_of
from tests.support.daily import entry_with
from tests.support.staff import do, done, moderator
from tests.support.tables import account, client_of, guest
from tests.support.words import has_word

pytestmark = pytest.mark.django_db
COURT, BY_THREE, BY_ONE, LOST_BY_ONE, LOST_BY_FOUR = 207, 103, 101, -101, -104
WEDNESDAY = date(2027, 3, 3)


def day_on(when):
    """On every deal Easy lost by four, Smart won by one, and Master by three."""
    day = DailyDay.objects.create(date=when, level="master", made=6, offered=True)
    for number in range(1, 7):
        field = {str(result): 1 for result in (LOST_BY_FOUR, BY_ONE, BY_THREE)}
        day.deals.create(number=number, shuffle=number, caller=0, computers={}, field=field)
    return day


@pytest.fixture
def day(time_machine):
    time_machine.move_to(datetime(2027, 3, 3, 12, tzinfo=UTC))
    return day_on(WEDNESDAY)


def percentages(user):
    return [round(line.percentage, 1) for line in days_of(user.daily_entries.all())[0].lines]


def table(period="day", **options):
    rows = standings(period, WEDNESDAY, **{"reader": None, "most": 50} | options).rows
    return [(row.place, row.user.username, round(row.percentage, 1)) for row in rows]


def test_the_first_player_is_scored_against_the_computers_and_later_ones_move_that(day):
    entry_with(esha := account("esha"), [COURT, BY_THREE, BY_ONE, LOST_BY_ONE, LOST_BY_FOUR, None], day)
    assert percentages(esha) == [100, 83.3, 50, 33.3, 16.7, 0]
    entry_with(farid := account("farid"), [BY_ONE] * 6, day)
    assert percentages(esha) == [100, 87.5, 50, 25, 12.5, 0]
    assert percentages(farid) == [37.5, 37.5, 50, 62.5, 62.5, 50]
    assert table() == [(1, "farid", 50), (2, "esha", 45.8)]


def test_a_guest_has_a_percentage_and_is_in_nobodys_field(day):
    entry_with(esha := account("esha"), [BY_ONE] * 6, day)
    entry_with(gul := guest("Gul"), [BY_THREE] * 6, day)
    assert (percentages(gul), table()) == ([87.5] * 6, [(1, "esha", 50)])
    assert "87.5%" in client_of(gul).get("/daily/").text
    assert not has_word("Gul", client_of(esha).get("/daily/").text)


def test_equal_players_share_a_place_and_a_reader_far_down_is_shown(day):
    players = [account(name) for name in ("a", "b", "c", "d")]
    for user, result in zip(players, (COURT, COURT, BY_ONE, LOST_BY_ONE), strict=True):
        entry_with(user, [result] * 6, day)
    entry_with(account("unfinished"), [COURT] * 5, day)
    assert [row[:2] for row in table(most=2, reader=players[3].pk)] == [(1, "a"), (1, "b"), (4, "d")]


def test_a_week_and_a_month_are_averages_and_a_place_takes_half_the_days(day):
    sunday, monday, tuesday = (day_on(WEDNESDAY - timedelta(days=ago)) for ago in (3, 2, 1))
    esha, farid = account("esha"), account("farid")
    for each, result in ((sunday, LOST_BY_FOUR), (monday, COURT), (day, BY_ONE)):
        entry_with(esha, [result] * 6, each)
    entry_with(farid, [COURT] * 6, tuesday)
    # Sunday was in another week, and in February.
    assert table("week") == table("month") == [(1, "esha", 75), (None, "farid", 100)]
    assert "from 17 to 50" in client_of(farid).get("/players/esha/").text
    assert [row.percentage for row in standings("month", sunday.date, None, 50).rows] == [pytest.approx(100 / 6)]


def test_a_clubs_table_has_its_members_and_opens_only_to_them(day):
    esha, farid = account("esha"), account("farid")
    entry_with(esha, [BY_ONE] * 6, day), entry_with(farid, [COURT] * 6, day)
    address = f"/clubs/{club_of(esha).pk}/daily/?period=week"
    page = client_of(esha).get(address).text
    assert ">37.5<" in page and "farid" not in page
    assert client_of(farid).get(address).status_code == 403


def test_a_struck_entry_leaves_the_field_and_can_be_put_back(day):
    esha, farid, staff = account("esha"), account("farid"), moderator()
    entry_with(esha, [BY_ONE] * 6, day)
    entry = entry_with(farid, [COURT] * 6, day)
    before = table()
    done(staff, "strike", entry)
    assert (table(), Notice.objects.get(user=farid).event) == ([(1, "esha", 50)], "struck")
    assert "not in the tables" in do(staff, "strike", entry).text
    assert 'id="daily"' not in client_of(esha).get("/players/farid/").text
    done(staff, "reinstate", entry)
    assert table() == before == [(1, "farid", 100), (2, "esha", 37.5)]
    assert ">100%<" in client_of(esha).get("/players/farid/").text


def test_somebody_banned_or_deleted_leaves_the_table_and_moves_nobody(day, django_capture_on_commit_callbacks):
    esha, farid, gita = account("esha"), account("farid"), account("gita", password="a long one")
    for user, result in ((esha, BY_ONE), (farid, COURT), (gita, COURT)):
        entry_with(user, [result] * 6, day)
    assert table()[-1] == (3, "esha", 30)
    done(moderator(), "ban", farid, length=24)
    with django_capture_on_commit_callbacks(execute=True):
        client_of(gita).post("/accounts/delete/", {"password": "a long one"})
    assert (table(), DailyEntry.objects.count()) == ([(1, "esha", 30)], 2)


def test_a_streak_is_broken_by_a_day_missed_and_not_by_one_when_the_site_was_down(day):
    esha = account("esha")
    days = {ago: day_on(WEDNESDAY - timedelta(days=ago)) for ago in (1, 4, 5, 6, 7)}
    DailyDay.objects.filter(pk=days[4].pk).update(offered=False)
    for ago in (1, 5, 7):
        entry_with(esha, [BY_ONE] * 6, days[ago])
    assert streak(esha, WEDNESDAY) == 2
    entry_with(esha, [BY_ONE] * 6, day)
    assert streak(esha, WEDNESDAY) == 3
    assert "3%20days%20running" in client_of(esha).get("/daily/").text


def test_results_in_words():
    words = map(result_in_words, (COURT, BY_THREE, LOST_BY_ONE, -207, None))
    assert list(words) == ["Won a Court", "Won 7 to 4", "Lost 6 to 7", "Lost a Court", "Not finished"]
