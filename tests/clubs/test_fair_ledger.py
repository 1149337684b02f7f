"""Places, periods, champions and strikes."""

import csv
from datetime import date, datetime

import pytest
from django.utils import timezone

from games.clubs.entries import enter_match
from games.clubs.ledger import Ledger
from games.clubs.places import matches_needed, places
from games.models import Notice
from games.scorepad import pads
from tests.support.clubs import club_of, enter, pad_of, tap, totals
from tests.support.tables import ONE_ROUND, account, client_of, from_example
from tests.support.words import words

pytestmark = pytest.mark.django_db


@pytest.fixture
def club(cast):
    return club_of(*cast)


def played(club, people, winner=0, at=None):
    """A match of one round with real cards."""
    pad = pad_of(people[0], rules=ONE_ROUND)
    pad.club, pad.players = club, [club.players.get(user=user).pk for user in people]
    pad.rounds, pad.began_at = [[winner, "round"]], datetime.fromisoformat(at) if at else timezone.now()
    pads.save(pad)
    return pad


def page_of(club, user, query=""):
    return client_of(user).get(f"/clubs/{club.pk}/ledger/{query}")


def strike(club, user, pad, do="strike"):
    return client_of(user).post(f"/clubs/{club.pk}/ledger/strike/", {"do": f"{do} {pad.pk}"})


def exported(club, user, query=""):
    text = client_of(user).get(f"/clubs/{club.pk}/ledger.csv{query}").content.decode("utf-8-sig")
    return list(csv.reader(text.splitlines()))


def champions(club):
    return {month: [total.names[0] for total in best] for month, best in Ledger(club).champions().items()}


def test_the_better_rate_leads_and_too_few_matches_get_no_place():
    records = {"keen": (20, 20), "lucky": (2, 0), "good": (8, 2), "partner": (8, 2), "steadier": (16, 4)}
    found = places(records, matches_needed(records, "all"))
    assert list(found.items()) == [("steadier", 1), ("good", 2), ("partner", 2), ("keen", 4), ("lucky", None)]


def test_a_quiet_month_has_places_too():
    assert [matches_needed({"keenest": (most, 0)}, "month") for most in (0, 1, 3, 9, 40)] == [1, 1, 2, 5, 5]


def test_the_rate_stands_beside_the_count(club, cast):
    for winner in (0, 0, 1):
        played(club, cast, winner)
    page = words(page_of(club, cast[0]))
    assert "1 Alia 2–1 67%" in page and "3 Bilal 1–2 33%" in page and "play at least 2 matches" in page


def test_a_match_with_computers_counts_only_when_asked_for_and_in_the_export(club, cast):
    match = from_example(cast[:3], "karachi-court", stop=99, target=1)[0].matches.get()
    match.club = club
    enter_match(match)
    usual = page_of(club, cast[0])
    assert usual.context["players"].totals == [] and "1 match with computers is not counted" in words(usual)
    assert "Alia 1–0 100%" in words(page_of(club, cast[0], "?matches=all"))
    heading, first, *_others = exported(club, cast[0])
    assert ",".join(heading) == "player,partner,won,lost,rounds_won,rounds_lost,courts_given,courts_taken"
    assert first == ["Alia", "", "1", "0", "1", "0", "1", "0"]
    assert exported(club, cast[0], "?matches=people") == [[*heading, "drawn"]]


def test_tonight_runs_past_midnight_and_can_be_shared_next_morning(club, cast, clock):
    for at, winner in (("01T13:00", 1), ("01T22:00", 0), ("01T23:50", 0), ("02T01:30", 1)):
        played(club, cast, winner, f"2031-03-{at}Z")
    clock.move_to("2031-03-02T09:00Z", tick=False)
    message = page_of(club, cast[0], "?period=tonight").context["share"].message
    assert "🏆 \u2068Alia\u2069 won 2 of 3\n" in message and "\n\u2068Dua\u2069 won 1 of 3\n" in message
    assert club.link not in message
    clock.move_to("2031-03-02T13:30Z", tick=False)
    assert totals(club, "tonight") == {}


def test_each_month_that_is_over_in_the_sites_zone_has_champions(club, cast, clock, settings):
    settings.TIME_ZONE = "Asia/Karachi"
    for at, winner in (("01-31T18:59", 0), ("01-31T19:00", 1), ("02-28T19:00", 0)):
        played(club, cast, winner, f"2031-{at}Z")
    clock.move_to("2031-03-02T09:00Z", tick=False)
    assert champions(club) == {date(2031, 2, 1): ["Bilal", "Dua"], date(2031, 1, 1): ["Alia", "Chand"]}
    assert "Champion of February 2031: Bilal · Dua" in words(page_of(club, cast[0]))
    assert client_of(cast[0]).post("/accounts/download/").json()["clubs"][0]["champion_of"] == ["2031-01"]


def test_striking_an_old_match_changes_its_months_champion(club, cast, clock):
    first, *_others = [played(club, cast, winner, "2031-01-05T12:00Z") for winner in (0, 1)]
    clock.move_to("2031-03-02T09:00Z", tick=False)
    assert champions(club) == {date(2031, 1, 1): ["Alia", "Bilal", "Chand", "Dua"]}
    strike(club, cast[0], first)
    assert champions(club) == {date(2031, 1, 1): ["Bilal", "Dua"]}


def test_members_see_who_struck_a_match_and_a_keeper_can_put_it_back(club, cast):
    pad, _kept = played(club, cast), played(club, cast, winner=1)
    assert strike(club, cast[1], pad).status_code == 403 and totals(club)["Alia"] == "1–1 1–1 0–0"
    strike(club, cast[0], pad), strike(club, cast[0], pad)
    assert totals(club)["Alia"] == "0–1 0–1 0–0"
    page = page_of(club, cast[1], "?struck")
    assert len(page.context["results"]) == 1
    assert "Struck by Alia" in words(page) and "A keeper has struck a match" in words(page)
    assert Notice.objects.filter(event="club_struck").count() == 3
    assert [len(exported(club, cast[1], f"?of=results{query}")) - 1 for query in ("", "&matches=all")] == [2, 1]
    assert client_of(cast[0]).post("/accounts/download/").json()["clubs"][0]["struck"][0]["scorepad"] == pad.pk
    strike(club, cast[0], pad, "put-back")
    assert totals(club)["Alia"] == "1–1 1–1 0–0" and "so it counts again" in words(page_of(club, cast[1]))


def test_a_struck_scorepad_stays_struck_when_corrected_or_entered_again(club, cast):
    pad = played(club, [cast[1], cast[0], *cast[2:]])
    strike(club, cast[0], pad)
    tap(pad, cast[1], "undo"), tap(pad, cast[1], "0 court")
    client_of(cast[1]).post(f"/clubs/{club.pk}/enter/{pad.pk}/", {"withdraw": ""})
    enter(club, pad, cast[1], cast)
    assert club.ledger.count() == 2 and totals(club) == {} and Ledger(club).last_court() is None


def test_a_keeper_cannot_strike_another_clubs_match(club, cast):
    pad = played(club, cast)
    assert "no longer in the ledger" in strike(club_of(cast[1], name="Other"), cast[1], pad).text
    assert totals(club)["Alia"] == "1–0 1–0 0–0"


def test_a_strike_follows_a_keeper_who_signs_in_and_outlasts_their_account(club, cast):
    strike(club, cast[0], played(club, cast))
    played(club, cast)
    club.players.create(user=(nani := account("Nani", password="seven tricks first")), state="member")
    assert "Alia" in totals(club)
    client = client_of(cast[0])
    client.post("/accounts/login/", {"login": "Nani", "password": "seven tricks first"})
    client.post("/accounts/is-this-you/")
    assert totals(club)["Nani"] == "1–0 1–0 0–0" and "Struck by Nani" in words(page_of(club, cast[1]))
    client_of(nani).post("/accounts/delete/", {"password": "seven tricks first"})
    assert "Struck by Deleted player" in words(page_of(club, cast[1]))


def test_a_large_club_shows_its_leaders_and_the_reader_until_asked_for_everyone(club, cast):
    cousins = [club.players.create(user=account(f"cousin{number}"), state="member").user for number in range(12)]
    for people in (cousins[:4], cousins[4:8], cousins[8:], cast):
        played(club, people)
    shown, everyone = (page_of(club, cast[3], query).context["players"].totals for query in ("", "?everyone"))
    assert (len(shown), len(everyone)) == (12, 16) and "Dua" in [total.names[0] for total in shown]
    assert len(page_of(club, cousins[-1]).context["players"].totals) == 13
