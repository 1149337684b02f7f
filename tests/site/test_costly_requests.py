"""What one visitor can ask for again and again is either cheap or limited."""

import pytest
from django.contrib import admin as django_admin
from django.core.cache import cache
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from courtpiece_site.core import limits
from courtpiece_site.core.refusals import TooFast
from games.daily import entries
from games.live import thinking
from games.models import Match, Room
from games.puzzles import shipped
from games.puzzles.solver import Solver
from tests.support.daily import made_day
from tests.support.staff import admin
from tests.support.tables import ONE_ROUND, account, client_of, come_online, look, play_one, play_out, solo, tell, wait

pytestmark = pytest.mark.django_db


def test_the_solver_is_not_asked_again_when_a_failed_puzzles_last_page_is_reloaded(client, monkeypatch):
    puzzle = next(iter(shipped.all_puzzles().values()))
    wrong = next(card for card in puzzle.view.legal if card not in puzzle.position["answers"].split())
    client.post(puzzle.get_absolute_url(), {"action": wrong, "seq": 0})
    steps = [f"{puzzle.get_absolute_url()}?step={step}" for step in range(len(puzzle.view.hand) + 1)]
    for step in steps:
        client.get(step)
    monkeypatch.setattr(Solver, "forces", lambda *args: pytest.fail("the solver ran again"))
    assert {client.get(step).status_code for step in steps} == {200}


def test_beginning_a_practice_again_counts_as_a_new_room(cast, clock):
    match = play_out(solo(cast[0], ONE_ROUND), clock)
    last_card = len(match.current_round.actions.split()) - 1
    client_of(cast[0]).post(f"/matches/{match.pk}/rounds/1/practice/", {"step": last_card})
    room = Room.objects.get(kind="practice")
    for _room in range(58):
        limits.ROOMS_BY_USER.spend(cast[0].pk)
    play_out(room, clock), tell(room, cast[0], "start"), play_out(room, clock)
    with pytest.raises(TooFast):
        tell(room, cast[0], "start")
    assert room.matches.count() == 2


def test_masters_moves_do_not_push_the_sign_in_limits_out_of_the_cache():
    cache.set("limit", ["an attempt"])
    for seq in range(400):
        thinking.store_choice(Match(pk="match", seq=seq), "AS")
    assert cache.get("limit") == ["an attempt"]
    assert thinking.stored_choice(Match(pk="match", seq=399)) == "AS"


def test_other_peoples_attempts_do_not_push_a_limit_out_either():
    cache.set("limit", ["an attempt"])
    cache.set_many({f"address-{number}": ["an attempt"] for number in range(1000)})
    assert cache.get("limit") == ["an attempt"]


def test_no_list_in_the_admin_makes_a_query_a_row(clock):
    made_day(deals=1)
    staff = client_of(admin())

    def play_a_trick(handle):
        user = account(handle)
        for room in (solo(user, caller=0), entries.play(user)):
            come_online(room, user)
            play_one(room), play_one(room), wait(room, clock, 10)
            assert look(room).round.board.tricks

    def queries():
        counts = {}
        for model in django_admin.site._registry:
            address = reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_changelist")
            with CaptureQueriesContext(connection) as made:
                assert staff.get(address).status_code == 200
            counts[address] = len(made)
        return counts

    play_a_trick("esha"), staff.get("/admin/")
    few = queries()
    play_a_trick("farid")
    assert queries() == few
