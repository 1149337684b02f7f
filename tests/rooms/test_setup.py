from dataclasses import replace

import pytest

from games.models import Kind, Room
from games.room_base.forms import CLASHES
from games.room_base.opening import open_room
from games.room_base.setup import Setup
from games.rules import PRESETS, Points, Rules
from games.rules.options import Clash
from games.rules.presets import NO_COURT_BONUS
from tests.support.races import race
from tests.support.tables import client_of, dealt, lobby, look

pytestmark = pytest.mark.django_db
HOUSE = {"preset": "house", "target": 21} | {
    f"points_{name}": value
    for name, value in {"win": 2, "court": 5, "defence": 3, "goon_court": 6, "bayasi": 9}.items()
}


def newest():
    return Setup.of_room(Room.objects.latest("pk"))


def test_a_visitor_becomes_a_guest_only_on_their_first_post(client, django_user_model):
    client.get("/"), client.get("/play/"), client.get("/invite/")
    assert not django_user_model.objects.exists()
    response = client.post("/play/")
    assert response.url == Room.objects.get().get_absolute_url()
    assert django_user_model.objects.get().is_guest
    assert newest() == Setup(Rules(), toss=False, level="smart", speed="normal", clock=0)


def test_choices_are_remembered_for_the_next_one_tap_game(client):
    client.post("/play/", {"preset": "classic", "target_classic": 7, "level": "easy", "speed": "fast"})
    client.post(Room.objects.get().get_absolute_url() + "leave/")
    client.post("/play/")
    assert Room.objects.count() == 2
    assert newest() == Setup(Rules(points=NO_COURT_BONUS, target=7), level="easy", speed="fast")
    assert "Classic Rung, to 7 · Easy" in client.get("/").text
    initial = client.get("/play/").context["form"].initial
    assert (initial["preset"], initial["target_classic"], initial["court_bonus"]) == ("classic", "7", False)


def test_a_double_tap_opens_one_game(client):
    assert client.post("/play/").url == client.post("/play/").url


@pytest.mark.parametrize("preset", PRESETS.values(), ids=PRESETS)
def test_each_preset_can_be_chosen_with_its_last_target(client, preset):
    choice = {
        "preset": preset.id,
        f"target_{preset.id}": preset.targets[-1],
        "court_bonus": "on",
        "points_win": "junk",
    }
    client.post("/play/", choice | {"first_caller": "host"})
    assert newest().rules == replace(preset.rules, target=preset.targets[-1])
    assert newest().toss == (preset.id == "karachi")


def test_house_rules_set_every_option(client):
    options = {"collect": "double", "pair_by": "team", "no_pickup_at": [11, 12], "later_card": "any"}
    switches = ("ace_rule", "redeal", "bayasi", "court_passes_call", "seven_in_a_row")
    client.post("/play/", HOUSE | options | dict.fromkeys(switches, "on"))
    assert newest().rules == Rules(
        court="all_thirteen",
        points=Points(2, 5, 3, 6, 9),
        target=21,
        **options | dict.fromkeys(switches, True),
    )
    assert client.get("/play/").context["form"].initial["preset"] == "house"


@pytest.mark.parametrize(
    ("choice", "explanation"),
    [
        ({"collect": "double", "court": "first_seven"}, "a Court must be all thirteen"),
        ({"bayasi": "on", "points_goon_court": 1}, "failing on purpose would pay"),
        ({"target": 201}, "less than or equal to 200"),
        ({"points_win": ""}, "required"),
        ({"preset": "poker"}, "valid choice"),
    ],
)
def test_choices_that_cannot_be_played_are_explained_and_kept(client, choice, explanation):
    page = client.post("/play/", HOUSE | choice).text
    assert explanation in page
    assert 'name="points_bayasi" value="9"' in page
    assert not Room.objects.exists()


def test_every_clash_has_an_explanation():
    assert set(CLASHES) == set(Clash)


def test_only_the_host_changes_a_rooms_rules_and_not_during_a_match(cast):
    room, choice = lobby(cast), {"preset": "hokm", "clock": 20}
    assert client_of(cast[1]).post(f"/t/{room.code}/rules/", choice).status_code == 403
    assert client_of(cast[0]).post(f"/t/{dealt(cast).code}/rules/", choice).status_code == 409
    client_of(cast[0]).post(f"/t/{room.code}/rules/", choice)
    assert (look(room).rules, look(room).room.clock) == (PRESETS["hokm"].rules, 20)
    client_of(cast[0]).post(f"/t/{room.code}/rules/", choice | {"clock": 0})
    assert look(room).room.clock == 0


def test_a_variants_rules_page_leads_to_the_form_with_it_chosen(client):
    assert "/play/?preset=double_sir" in client.get("/rules/double-sir/").text
    assert client.get("/play/?preset=double_sir").context["form"].initial["preset"] == "double_sir"


@pytest.mark.django_db(transaction=True)
def test_taps_that_arrive_together_open_one_game(cast):
    race(*[lambda: open_room(cast[0], Kind.SOLO, Setup())] * 4)
    assert Room.objects.count() == 1


def form_shows(client, path="/play/"):
    return client.get(path).context["form"].initial


def test_a_karachi_game_tosses_but_leaves_the_saved_first_caller(client):
    client.post("/play/", {"preset": "karachi", "first_caller": "host"})
    assert newest().toss and form_shows(client)["first_caller"] == "host"
    assert client.post("/play/").url == Room.objects.get().get_absolute_url()
    client.post("/play/", {"preset": "classic"})
    assert not newest().toss


def test_a_room_that_played_karachi_still_knows_who_was_to_call_first(cast):
    room, client = lobby(cast), client_of(cast[0])
    client.post(f"/t/{room.code}/rules/", {"preset": "karachi", "first_caller": "host"})
    assert look(room).room.toss and form_shows(client, f"/t/{room.code}/rules/")["first_caller"] == "host"


def test_a_preset_game_leaves_the_saved_house_rules_and_the_other_presets_targets(client):
    client.post("/play/", HOUSE | {"collect": "double", "ace_rule": "on"})
    client.post("/play/", {"preset": "classic", "target_classic": 7})
    client.post("/play/", {"preset": "hokm"})
    shown = form_shows(client)
    names = ("preset", "collect", "ace_rule", "target", "points_court", "target_classic", "court_bonus")
    assert [str(shown[name]) for name in names] == ["hokm", "double", "True", "21", "5", "7", "False"]


def test_hidden_rung_has_no_defenders_points(client):
    client.post("/play/", HOUSE | {"trump": "first_cut", "points_goon_court": ""})
    assert newest().rules.points == Points(2, 5, 2, 5, 9)


def test_numbers_may_be_in_any_script(client):
    client.post("/play/", HOUSE | {"target": "\u200f۲۷", "points_win": "३"})
    assert (newest().rules.target, newest().rules.points.win) == (27, 3)
    assert 'type="number"' not in client.get("/play/").text


def test_a_bad_number_is_named_at_the_top_and_takes_the_focus(client):
    response = client.post("/play/", HOUSE | {"points_court": 0})
    assert '<a href="#id_points_court">Points for a Court</a>: Ensure' in response.text
    assert "autofocus" in str(response.context["form"]["points_court"])
