"""The lessons' positions do what their words say, and the family's questions end in rules that can be played."""

from datetime import timedelta
from itertools import product

import pytest
from django.http import QueryDict
from django.utils import timezone
from django.utils.http import urlencode

from accounts.guest_transfer import absorb
from accounts.models import User
from games.coach.facts import fact_for
from games.learn.course import LESSONS
from games.learn.family import FamilyForm, rules_for
from games.models import Room
from games.room_base.tidying import tidy
from games.rules import PRESETS
from games.rules.presets import preset_of
from tests.support.tables import account, client_of, guest

STEPS = {f"{slug}/{number}": step for slug, each in LESSONS.items() for number, step in enumerate(each.steps, 1)}
WINNERS = {
    **dict.fromkeys(
        ("follow/4", "cut/1", "cut/3", "win/1", "win/2", "partner/3", "voids/2", "count/1", "count/2", "pile/1"), 0
    ),
    **dict.fromkeys(("partner/1", "partner/2", "voids/1"), 2),
}


@pytest.mark.parametrize("name", STEPS)
def test_each_step_has_a_right_answer_among_those_on_offer(name):
    step = STEPS[name]
    assert step.right and step.right <= set(step.buttons or step.asking().legal)
    assert not (step.buttons and step.asking().legal)


@pytest.mark.parametrize("name", [name for name, step in STEPS.items() if "win" in str(step.task).lower().split()])
def test_a_step_that_asks_for_a_win_accepts_every_card_that_is_sure_of_it(name):
    view = STEPS[name].asking().view
    sure = {card for card in view.legal if (fact := fact_for(view, card)) and fact.kind in ("top_trump", "wins_round")}
    assert sure <= STEPS[name].right


@pytest.mark.parametrize("name", WINNERS)
def test_a_right_card_has_the_effect_that_is_promised(name):
    for card in STEPS[name].right:
        board = STEPS[name].answered(card)[-1].view.board
        assert board.tricks[-1].winner == WINNERS[name]
        assert bool(board.ending) == (name == "win/1")
        assert name != "pile/1" or board.taken == (2, 0)
        assert name != "count/1" or {card[1] for card in board.tricks[-1].cards} == {"H"}


@pytest.mark.django_db
def test_progress_is_kept_for_a_guest_and_only_for_a_right_last_answer(client, clock):
    client.get("/learn/call/3/", {"action": "call:C"}), client.post("/learn/call/1/", {"action": "call:H"})
    assert "Not quite" in client.post("/learn/call/3/", {"action": "call:S"}).text and not User.objects.exists()
    client.post("/learn/call/3/", {"action": "call:C"})
    clock.shift(timedelta(days=40))
    tidy(timezone.now())
    page = client.get("/learn/").text
    assert page.count('class="finished"') == 1 and "Next: Following suit" in page


def rules_of(**answers):
    return rules_for(FamilyForm(QueryDict(urlencode(answers))).wishes())


@pytest.mark.parametrize(
    ("answers", "preset"),
    [
        ({}, "classic"),
        ({"collect": "single", "points": "single_sir"}, "single_sir"),
        ({"collect": "double"}, "double_sir"),
        ({"collect": "double", "ace_rule": "yes", "trump": "called"}, "double_sir_ace"),
        ({"trump": "first_cut", "points": "single_sir"}, "hidden_rung"),
        ({"trump": "sealed"}, "band_rung"),
        ({"bayasi": "yes"}, "karachi"),
        ({"trump": "blind"}, None),
        ({"trump": "nonsense"}, "classic"),
    ],
)
def test_answers_end_in_the_preset_that_fits(answers, preset):
    assert preset_of(rules_of(**answers)[0]) == preset


def test_house_rules_begin_from_the_nearest_preset():
    assert rules_of(trump="blind", collect="double", bayasi="yes")[1:] == ("double_sir", [])


def test_any_answers_are_followed_or_said_to_be_left_out():
    names = ("trump", "collect", "ace_rule", "court", "bayasi", "redeal")
    for chosen in product(
        *([value for value, _label in FamilyForm.base_fields[name].choices if value] for name in names)
    ):
        rules, _nearest, left_out = rules_of(**dict(zip(names, chosen, strict=True)))
        for name, answer in zip(names, chosen, strict=True):
            assert (getattr(rules, name) == {"yes": True, "no": False}.get(answer, answer)) == (name not in left_out)
        assert not {"trump", "collect"} & set(left_out)


@pytest.mark.django_db
@pytest.mark.parametrize("button", [{}, {"friends": 1}])
def test_the_rules_that_are_found_can_be_played_at_once(button):
    client, address = client_of(account("esha")), "/learn/family/?trump=blind&collect=double"
    client.post(address, button, follow=True)
    room = Room.objects.get()
    assert (room.kind, room.rules["trump"], room.rules["collect"]) == (
        "friends" if button else "solo",
        "blind",
        "double",
    )
    assert "blind, before anyone" in client.get(address.replace("family", "crib")).text
    assert all(client.get("/learn/crib/", {"preset": preset}).status_code == 200 for preset in PRESETS)


@pytest.mark.django_db
def test_signing_in_adds_a_guests_lessons_to_the_accounts():
    esha, gul = account("esha"), guest("Gul")
    client_of(esha).post("/learn/call/3/", {"action": "call:C"})
    client_of(gul).post("/learn/names/5/", {"action": "QS"})
    absorb(gul.pk, esha)
    assert client_of(esha).get("/learn/").text.count('class="finished"') == 2
