"""A round is credited only to who played it."""

from importlib import import_module

import pytest
from django.apps import apps

from games.clubs.entries import enter_match
from games.clubs.ledger import Ledger
from games.live.editing import editing
from games.live.matches import deal_next_round, end_match, hand_seat_to
from games.live.moves import act
from games.models import Ending, LedgerPart, Member
from tests.support.clubs import club_of, totals
from tests.support.tables import account, client_of, come_online, dealt, example, guest

pytestmark = pytest.mark.django_db
COURT = example("karachi-court")["rounds"][0]
"""The first seat calls, and its team takes every trick."""


def match_of(club, people, *rounds):
    """Each round is who has the third seat, and how many of that seat's last cards the computer plays for them."""
    room = dealt(people, caller=0)
    come_online(room, *filter(None, people))
    with editing(room.pk) as table:
        for number, (user, stood_in) in enumerate(rounds):
            if number:
                deal_next_round(table)
            row, seat = table.match.current_round, table.seats[2]
            if user and user.pk not in table.members:
                table.members[user.pk] = Member.objects.create(room=room, user=user)
            if seat.user_id != (user and user.pk):
                hand_seat_to(table, seat, user and user.pk)
            row.caller, row.decks, row.opening_score = 0, COURT["decks"][:], [0, 0]
            row.save()
            table.round = row.replay(table.rules)
            for action in COURT["actions"].split():
                if not table.round.board.ending:
                    stands_in = table.turn is seat and (user is None or len(table.round.hand(2)) <= stood_in)
                    act(table, table.turn, action, by_computer=stands_in)
        table.match.club = club
        end_match(table, Ending.FINISHED, 0)
        enter_match(table.match)
    return table.match


@pytest.fixture
def esha():
    return guest("Esha")


@pytest.fixture
def club(cast, esha):
    return club_of(*cast, esha)


def test_whoever_takes_over_a_seat_gets_the_match_and_only_their_own_rounds(club, cast, esha):
    match_of(club, cast, (cast[2], 0), (cast[2], 0), (esha, 0))
    found = totals(club)
    assert [found[name] for name in ("Alia", "Chand", "Esha")] == ["1–0 3–0 3–0", "0–0 2–0 2–0", "1–0 1–0 1–0"]
    assert (found["Alia & Chand"], found["Alia & Esha"]) == ("0–0 2–0 2–0", "1–0 1–0 1–0")
    against = Ledger(club, people_only=True).against(club.players.get(user=cast[1]).pk)
    assert {total.names[0]: total.cells[1] for total in against} == {"Alia": "0–3", "Chand": "0–2", "Esha": "0–1"}
    own = client_of(cast[2]).post("/accounts/download/").json()["clubs"][0]
    assert [part["rounds_won"] for part in own["parts_of_matches"]] == [2]


def test_a_stand_ins_round_is_nobodys_but_a_missed_turn_costs_nothing(club, cast):
    match_of(club, cast, (cast[2], 2), (cast[2], 11))
    assert totals(club)["Chand"] == "1–0 1–0 1–0" and club.ledger.filter(among_people=True).count() == 2
    assert Ledger(club).last_court().ours == ("Alia", "Computer")


def test_taking_the_computers_seat_for_the_last_round_does_not_make_it_four_people(club, cast):
    match_of(club, [*cast[:2], None, cast[3]], (None, 0), (None, 0), (cast[2], 0))
    assert totals(club)["Chand"] == "1–0 1–0 1–0" and Ledger(club, people_only=True).of_players().totals == []


def test_walking_out_of_the_last_round_does_not_undo_the_others_match(club, cast):
    match_of(club, cast, (cast[2], 0), (None, 0))
    assert [total.names for total in Ledger(club, people_only=True).of_players().totals if total.rate] == [("Alia",)]


def test_a_guests_rounds_pass_to_the_account_that_they_sign_in_to(club, cast, esha):
    match_of(club, cast, (cast[2], 0), (esha, 0))
    club.players.create(user=account("Nani", password="seven tricks first"), state="member")
    client = client_of(cast[2])
    client.post("/accounts/login/", {"login": "Nani", "password": "seven tricks first"})
    client.post("/accounts/is-this-you/")
    assert totals(club)["Nani"] == "0–0 1–0 1–0"


def test_an_upgrade_credits_stored_matches_as_new_ones_are(club, cast, esha):
    def stored():
        columns = [field.attname for field in LedgerPart._meta.fields if not field.primary_key]
        lines = club.ledger.values_list("pk", "among_people", "in_parts")
        return set(lines), set(LedgerPart.objects.values_list(*columns))

    match_of(club, cast, (cast[2], 0))
    match_of(club, cast, (cast[2], 0), (esha, 11), (esha, 1))
    match_of(club, [*cast[:2], None, cast[3]], (None, 0))
    wanted = stored()
    LedgerPart.objects.all().delete()
    club.ledger.update(among_people=True, in_parts=False)
    import_module("games.migrations.0017_fill_in_who_played_each_round").credit_rounds(apps, None)
    assert stored() == wanted and len(wanted[1]) == 6


@pytest.mark.parametrize("tricks_played", [0, 2])
def test_a_claimed_round_stays_with_its_players(club, cast, tricks_played):
    match = match_of(club, cast, (cast[2], 0))
    for trick in match.current_round.tricks.filter(number__gt=tricks_played):
        trick.plays = [play | {"by": "claim"} for play in trick.plays]
        trick.save()
    enter_match(match)
    assert [total.cells[1] for total in Ledger(club, people_only=True).of_players().totals] == ["1–0"] * 2 + ["0–1"] * 2
