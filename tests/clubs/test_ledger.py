import csv

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.clubs.entries import enter_match
from games.clubs.ledger import Ledger
from games.models import Club, Rating
from tests.support.clubs import club_of, enter, pad_of, tap, totals
from tests.support.tables import ONE_ROUND, account, client_of, from_example
from tests.support.words import has_word, words

pytestmark = pytest.mark.django_db
PASSWORD = "seven tricks first"
GAVE, TOOK = "1–0 1–0 1–0", "0–1 0–1 0–1"


@pytest.fixture
def club(cast):
    """With one match, in which Alia and Chand gave a Court."""
    room, _ = from_example(cast, "karachi-court", stop=99, target=1)
    client_of(cast[0]).post(f"/clubs/from/{room.code}/")
    for user in cast:
        client_of(user).post(Club.objects.get().invitation)
    return Club.objects.get()


def test_a_match_counts_once_for_each_player_and_pair(club, cast):
    enter_match(club.matches.get())
    assert totals(club) == {
        **dict.fromkeys(("Alia", "Chand", "Alia & Chand"), GAVE),
        **dict.fromkeys(("Bilal", "Dua", "Bilal & Dua"), TOOK),
    }
    against = Ledger(club).against(club.players.get(user=cast[0]).pk)
    assert [(total.names, " ".join(total.cells)) for total in against] == [(("Bilal",), GAVE), (("Dua",), GAVE)]
    page = client_of(cast[1]).get(f"/clubs/{club.pk}/ledger/")
    assert "Alia and Chand gave it to Bilal and Dua" in words(page)
    assert f"/matches/{club.matches.get().pk}/rounds/1/" in page.text


def test_a_guest_who_signs_up_or_in_keeps_their_place_and_results(club, cast):
    before, signing_up, signing_in = totals(club), client_of(cast[0]), client_of(cast[1])
    club.players.create(user=account("bilal", display_name="Bilal", password=PASSWORD), state="member")
    signing_up.post("/accounts/signup/", {"username": "alia", "password1": PASSWORD})
    signing_in.post("/accounts/login/", {"login": "bilal", "password": PASSWORD})
    signing_in.post("/accounts/is-this-you/")
    assert totals(club) == before
    assert club.players.get(is_keeper=True).user.username == "alia"
    assert signing_in.get(club.get_absolute_url()).status_code == 200


def test_a_leaver_stays_by_name_and_a_deleted_player_without_one(club, cast):
    pad = pad_of(cast[0], "0 court", rules=ONE_ROUND)
    enter(club, pad, cast[0], cast)
    client_of(cast[2]).post(f"/clubs/{club.pk}/leave/")
    client_of(cast[3]).post("/accounts/delete/")
    found = totals(club)
    assert (found["Chand"], found["Bilal & Deleted player"]) == ("2–0 2–0 2–0", "0–2 0–2 0–2")
    assert not has_word("Dua", client_of(cast[0]).get(pad.get_absolute_url()).text)


def test_a_scorepad_entered_twice_counts_once_and_correcting_it_corrects_the_ledger(cast):
    club, pad = club_of(*cast[:3]), pad_of(cast[1], "0 court", rules=ONE_ROUND)
    for _time in range(2):
        enter(club, pad, cast[1], [*cast[:3], "new"])
    assert (totals(club)["Alia"], totals(club)["Dua"], club.players.count()) == (GAVE, TOOK, 4)
    assert tap(pad, cast[2], "undo").status_code == 403
    tap(pad, cast[0], "undo")
    tap(pad, cast[0], "1 round")
    assert totals(club)["Dua"] == "1–0 1–0 0–0"
    assert "four different people" in enter(club, pad, cast[1], [cast[0]] * 4).text
    assert enter(club_of(*cast, name="Other"), pad, cast[1], cast).status_code == 403
    client_of(cast[1]).post(f"/clubs/{club.pk}/enter/{pad.pk}/", {"withdraw": ""})
    assert totals(club) == {} and not Rating.objects.exists()


def test_a_month_and_a_year_hold_only_their_own_results(cast, clock):
    club = club_of(*cast)
    for day in ("2030-12-31", "2031-01-01", "2031-03-01"):
        clock.move_to(f"{day}T12:00Z", tick=False)
        enter(club, pad_of(cast[0], "0 round", rules=ONE_ROUND), cast[0], cast)
    assert [totals(club, period)["Alia"][0] for period in ("month", "year", "all")] == ["1", "2", "3"]


def test_in_the_export_a_name_stays_text(cast):
    club, names = club_of(cast[0]), ("=1+1", "نانی, اماں", "@SUM(A1)", "-2")
    enter(club, pad_of(cast[0], "0 court", names=names, rules=ONE_ROUND), cast[0], ["new"] * 4)
    export = client_of(cast[0]).get(f"/clubs/{club.pk}/ledger.csv?of=results").content.decode("utf-8-sig")
    _heading, row = csv.reader(export.splitlines())
    assert row[1:] == ["'=1+1", "'@SUM(A1)", "نانی, اماں", "'-2", "1", "2", "0", "1", "0", "1", "0", "1"]


def test_the_download_has_clubs_and_scorepads(club, cast):
    pad_of(cast[0], "1 round")
    data = client_of(cast[0]).post("/accounts/download/").json()
    assert [result["courts_given"] for result in data["clubs"][0]["results"]] == [1]
    assert data["scorepads"][0]["rounds"] == [[1, "round"]]


@pytest.mark.parametrize("path", ["/", "/clubs/{}/", "/clubs/{}/ledger/"])
def test_queries_do_not_grow_with_members_or_results(club, cast, path, clock):
    def queries():
        client.get(path.format(club.pk))
        with CaptureQueriesContext(connection) as made:
            client.get(path.format(club.pk))
        return len(made)

    client = client_of(cast[0])
    few = queries()
    for number in range(12):
        club.players.create(user=(cousin := account(f"cousin{number}")), state="member")
        enter(club, pad_of(cousin, "0 court", rules=ONE_ROUND), cousin, [cousin, *cast[:3]])
    assert queries() <= few
