"""The close of a day, the wait for Master, and a result that reads the same wherever it is shown."""

import re
from datetime import timedelta
from urllib.parse import unquote

import pytest
from django.utils import timezone

from games.daily import entries
from games.live import thinking
from games.live.registry import SWEEPS
from games.live.tasks import attend
from games.models import DailyDay, DailyDeal
from games.rules import check_record
from tests.support.daily import entry_with, made_day, play_deals
from tests.support.tables import account, client_of, guest, look, page_of, play_one

pytestmark = pytest.mark.django_db


def sweep():
    for chore in SWEEPS:
        if chore.__module__.startswith("games.daily") and "choosing_deals" not in chore.__module__:
            chore(timezone.now())


def shared(page):
    return unquote(re.search(r'href="https://wa.me/\?text=([^"]*)', page)[1])


@pytest.fixture
def day(clock):
    clock.move_to(timezone.localtime().replace(hour=12), tick=False)
    return made_day()


def test_whoever_has_deals_left_is_warned_once_that_the_day_is_closing(day, clock, client):
    playing, finished = account("esha"), account("farid")
    room = entries.play(playing)
    entry_with(finished, [101] * 6)
    clock.move_to(day.closes_at - timedelta(minutes=31), tick=False)
    sweep()
    assert "close soon" not in page_of(room, playing) + client.get("/daily/").text
    clock.shift(60)
    sweep()
    assert "close soon" in page_of(room, playing) and "close soon" in client.get("/daily/").text
    assert "close soon" not in client_of(finished).get("/daily/").text
    client_of(playing).post(f"/notices/{playing.notices.get().pk}/seen/")
    sweep()
    assert "close soon" not in page_of(room, playing)


def test_a_table_that_waits_for_master_says_so_until_master_is_ready(day, clock, monkeypatch):
    DailyDay.objects.update(level="master"), DailyDeal.objects.first().replies.all().delete()
    monkeypatch.setattr(thinking.master, "_state", thinking.Readiness.WARMING)
    room = entries.play(gul := guest("Gul"))
    while not look(room).turn.computer_plays:
        play_one(room)
    clock.shift(5)
    attend(room.pk), sweep()
    assert "Master is getting ready" in page_of(room, gul)
    monkeypatch.setattr(thinking.master, "_state", thinking.Readiness.READY)
    sweep()
    assert "Master is getting ready" not in page_of(room, gul)


def test_a_day_is_the_same_figure_everywhere_and_its_squares_run_the_same_way(day, clock):
    play_deals(esha := account("esha"), clock)
    # On every deal: two did worse, one did the same, and one did better.
    DailyDeal.objects.update(field={"-101": 2, "101": 2, "207": 1})
    esha.daily_entries.update(results=[101] * 6, finished=True)
    client = client_of(esha)
    page = client.get("/daily/").text
    assert ": 62.5%" in shared(page) and ">62.5%<" in page and ">62.5<" in page
    assert ">62.5%<" in client.get("/matches/").text and ">62.5%<" in client.get("/players/esha/").text

    urdu = client.get("/daily/", headers={"Accept-Language": "ur"}).text
    squares = re.search('class="shared" dir="ltr"[^>]*>([^<]*)', urdu)[1]
    assert f"\n\u2066{squares}\u2069\n" in shared(urdu)


def test_a_closed_day_can_be_shared_and_checked_by_anybody_and_an_open_one_by_nobody(day, clock, client):
    match = play_deals(esha := account("esha"), clock)
    entry_with(farid := account("farid"), [101] * 6)
    address = day.get_absolute_url()
    for reader in (client, client_of(farid)):
        assert reader.get(f"{address}1/record.json").status_code == 403
        assert "data-record" not in reader.get(address).text
    clock.move_to(day.closes_at, tick=False)

    assert shared(client.get(address).text).endswith(address)
    assert "Place 1 of 1" in shared(client_of(farid).get(address).text)
    records = re.findall('data-record="([^"]*)', client_of(esha).get(address).text)
    assert len(records) == 6 and match.pk in records[0]
    for record in (client.get(each).json() for each in records):
        check_record(record)
        assert record["shuffle"]["commitment"] == day.commitment
