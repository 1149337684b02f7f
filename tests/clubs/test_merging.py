"""Two members who are one person, and admitting somebody from the table."""

import pytest
from django.test import Client

from games.models import Kind, Notice
from tests.support.clubs import change, club_of, enter, pad_of, totals
from tests.support.friends import add_member
from tests.support.tables import client_of, dealt, guest, page_of

pytestmark = pytest.mark.django_db


def merge(club, keeper, extra, kept):
    extra, kept = (club.players.get(user=user).pk for user in (extra, kept))
    return client_of(keeper).post(f"/clubs/{club.pk}/people/{extra}/merge/", {"kept": kept})


def test_merging_joins_their_results_here_and_nothing_else(cast):
    alia, uncle, again, dua = cast
    club, elsewhere = club_of(*cast), club_of(again, name="Office")
    for user in (uncle, again):
        enter(club, pad_of(alia, *["0 court"] * 3), alia, [user, alia, "new", dua])
    assert totals(club)["Bilal"] == totals(club)["Chand"] == "1–0 3–0 3–0"
    merge(club, alia, again, uncle)
    assert totals(club)["Bilal"] == "2–0 6–0 6–0"
    assert client_of(again).get(club.get_absolute_url()).status_code == 403
    assert client_of(again).get(elsewhere.get_absolute_url()).status_code == 200
    assert client_of(uncle).get(elsewhere.get_absolute_url()).status_code == 403
    assert dict(Notice.objects.values_list("user", "event")) == {
        again.pk: "club_merged_away",
        uncle.pk: "club_merged_into",
    }
    assert merge(club, alia, again, uncle).status_code == 409


def test_nobody_is_merged_out_of_a_match_and_no_keeper_out_of_the_club(cast):
    club = club_of(*cast)
    assert merge(club, cast[0], cast[0], cast[1]).status_code == 409
    dealt(cast[1:3], kind=Kind.CLUB, club=club)
    assert merge(club, cast[0], cast[1], cast[3]).status_code == 409


def test_a_keeper_admits_somebody_from_the_table_and_the_other_keeper_is_not_asked_again(cast):
    club, gul = club_of(*cast), guest("Gul")
    club.players.filter(user=cast[1]).update(is_keeper=True)
    room = dealt(cast, kind=Kind.CLUB, club=club)
    client_of(gul).post(club.invitation)
    address = f"/clubs/{club.pk}/people/{club.players.get(user=gul).pk}/answer/"
    assert [address in page_of(room, user) for user in cast] == [True, True, False, False]
    sent = client_of(cast[0]).post(address, {"answer": "admit", "next": room.get_absolute_url()})
    assert sent.url == room.get_absolute_url() and address not in page_of(room, cast[1])
    client_of(cast[1]).post(address, {"answer": "decline"})
    assert club.players.get(user=gul).is_member


def test_a_namesake_is_pointed_out_and_the_link_that_is_merged_away_says_so(cast):
    club = club_of(cast[0])
    added, link = add_member(club, cast[0], "bilal")
    client_of(cast[1]).post(club.invitation)
    assert "already has a member of that name" in client_of(cast[0]).get("/").text
    change(club, cast[0], "admit", cast[1])
    merge(club, cast[0], added.user, cast[1])
    assert Client().get(link).status_code == 410
