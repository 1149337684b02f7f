"""A name is the same at the table, in the ledger and in a spreadsheet."""

import csv

import pytest

from games.clubs.ledger import Ledger
from games.models import Club, Scorepad
from tests.support.clubs import change, club_of, enter, pad_of, totals
from tests.support.tables import client_of, from_example, guest, look

pytestmark = pytest.mark.django_db


def names_in(club, *users):
    return [Ledger(club).names[club.players.get(user=user).pk] for user in users]


def test_a_club_that_is_made_from_a_room_keeps_the_rooms_numbers(cast):
    second, first = guest("Sana"), guest("Sana")
    room, _ = from_example([first, second, *cast[:2]], "blind-call", stop=99, target=1)
    client_of(second).post(f"/clubs/from/{room.code}/")
    assert names_in(Club.objects.get(), first, second) == ["Sana", "Sana 2"]


def test_only_those_who_were_admitted_use_up_a_number_and_in_that_order(cast, clock):
    club, (declined, late, early) = club_of(cast[0]), [guest("Sana") for _namesake in range(3)]
    for user in (declined, late, early):
        client_of(user).post(club.invitation)
    for what, user in (("decline", declined), ("admit", early), ("admit", late)):
        clock.shift(1)
        change(club, cast[0], what, user)
    assert names_in(club, early, late) == ["Sana", "Sana 2"]


def test_a_clubs_table_numbers_namesakes_as_its_ledger_does():
    club = club_of(first := guest("Sana"), second := guest("Sana"))
    client_of(second).post(f"/clubs/{club.pk}/sit/")
    assert look(club.rooms.get()).person(second.pk).name == "Sana 2"
    client_of(first).post(f"/clubs/{club.pk}/sit/")
    assert [look(club.rooms.get()).person(user.pk).name for user in (first, second)] == ["Sana", "Sana 2"]


def test_two_relatives_with_one_name_are_two_people_however_often_the_form_is_sent(cast):
    club, pad = club_of(cast[0]), pad_of(cast[0], "0 round", names=("Alia", "Nani", "Nani", "Dua"))
    for _time in range(2):
        assert enter(club, pad, cast[0], [cast[0], "new", "new", "new"]).status_code == 302
    assert sorted(Ledger(club).names.values()) == ["Alia", "Dua", "Nani", "Nani 2"]
    assert totals(club)["Alia & Nani 2"] == "0–0 1–0 0–0"


def test_a_pad_that_is_begun_from_a_clubs_page_is_in_its_ledger(cast):
    club, scorer = club_of(*cast[:2]), client_of(cast[1])
    form = {"preset": "classic"} | {f"name{seat}": name for seat, name in enumerate(("alia", "Nani", "Bilal", "Nani"))}
    for _pad in range(2):
        scorer.post(scorer.post(f"/scorepad/?club={club.pk}", form).url + "tap/", {"do": "0 court", "tap": "a"})
    assert (totals(club)["Alia & Bilal"], totals(club)["Nani & Nani 2"]) == ("0–0 2–0 2–0", "0–0 0–2 0–2")
    client_of(cast[2]).post(f"/scorepad/?club={club.pk}", form)
    assert Scorepad.objects.get(owner=cast[2]).club is None


def test_a_pads_names_can_be_corrected(cast):
    pad = pad_of(cast[0], "0 round")
    form = {f"name{seat}": name for seat, name in enumerate(("Alia", "Bilal", "Chandni", "Dua"))}
    assert "Chandni" in client_of(cast[0]).post(f"/scorepad/{pad.pk}/names/", form, follow=True).text
    assert Scorepad.objects.get().rounds == [[0, "round"]]


def test_a_relative_who_is_removed_stays_only_in_the_results_that_they_played(cast):
    club, keeper = club_of(cast[0]), client_of(cast[0])
    enter(club, pad_of(cast[0], "0 round"), cast[0], [cast[0], "new", "new", "new"])
    club.players.create(state="relative", relative_name="Typo")
    for name in ("Chand", "Typo"):
        keeper.post(f"/clubs/{club.pk}/change/", {"do": f"remove {club.players.get(relative_name=name).pk}"})
    assert "Chand" not in keeper.get(f"/clubs/{club.pk}/people/").text
    assert "Alia & Chand" in totals(club) and "Typo" not in Ledger(club).names.values()


@pytest.mark.parametrize(
    ("name", "written"),
    [("Jan 2", "'Jan 2"), ("Ali;=2+3;", "Ali;'=2+3;"), ("a; @b", "a;' @b"), ("True", "'True"), ("مارچ ۲", "'مارچ ۲")],
)
def test_a_name_stays_text_in_a_spreadsheet(cast, name, written):
    club = club_of(cast[0])
    enter(club, pad_of(cast[0], "0 round", names=(name, "B", "C", "D")), cast[0], ["new"] * 4)
    for query in ("", "?of=results"):
        export = client_of(cast[0]).get(f"/clubs/{club.pk}/ledger.csv{query}").content.decode("utf-8-sig")
        assert written in {cell for row in csv.reader(export.splitlines()) for cell in row}


def test_exports_are_limited(cast):
    client, address = client_of(cast[0]), f"/clubs/{club_of(cast[0]).pk}/ledger.csv"
    assert [client.get(address).status_code for _time in range(31)] == [200] * 30 + [429]
