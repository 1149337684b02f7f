"""What Master makes of the people that it plays with."""

from dataclasses import replace
from random import Random

import numpy as np
import pytest

from benchmarks import partners
from games.bots import Budget, appraise, choose, impressions_after
from games.bots.arena import play_deals
from games.bots.master.beliefs import A_MASTER, A_PERSON, beliefs
from games.bots.master.encoding import bits
from games.bots.master.manners import denies_its_honours
from games.bots.master.state import CLUB
from games.bots.master.styles import CARELESS
from games.bots.players import PLAYERS
from games.bots.teams import ROUNDS_IN_A_MATCH, Team
from games.live import thinking
from games.live.impressions import impressions_at
from games.rules import DECK, Round, Rules, Unreadable
from games.rules.position import read_position, write_position
from tests.bots.positions import position, random_rules
from tests.bots.test_any_rules import with_unseen_cards_swapped
from tests.bots.test_kernel import imagined
from tests.support.tables import come_online, dealt, join, leave, look, play_one, tell, wait

FIRST = Round.start(Rules(), 0, DECK).view(0)


def played(players, rng, rules=None):
    round = Round.start(rules or Rules(), rng.randrange(4), rng.sample(DECK, 52))
    while (seat := round.board.turn) is not None:
        round = round.after(players[seat](round.view(seat), rng), rng.sample(DECK, 52))
    return round


def test_it_takes_its_partner_for_a_person_unless_it_is_told():
    assert beliefs(FIRST)[2].tolist() == A_PERSON.tolist()
    assert beliefs(replace(FIRST, masters=(0, 2)))[2].tolist() == A_MASTER.tolist()


def test_over_a_few_rounds_it_learns_who_is_careless_and_then_that_they_have_mended_their_ways():
    rng, smart = Random(0), PLAYERS["smart"]

    def after(rounds, partner, seen=()):
        for _ in range(rounds):
            seen = impressions_after(played([smart, smart, partner, smart], rng), seen)
        return seen

    def believed(matches):
        return np.mean([beliefs(replace(FIRST, impressions=seen)) for seen in matches], axis=0)

    matches = [after(5, PLAYERS["easy"]) for _ in range(8)]
    assert believed(matches)[2, CARELESS] > 0.5 and believed(matches)[1, CLUB] > 0.8
    assert believed([after(8, smart, seen) for seen in matches])[2, CLUB] > 0.8


def test_it_expects_less_of_a_round_with_a_careless_partner():
    view = Round.start(Rules(), 0, Random(1).sample(DECK, 52)).after("call:S").view(0)
    sound, careless = (-30, 0, -30, -30), (-30, -30, -30, 0)
    chances = [
        appraise(replace(view, impressions=(sound, sound, partner, sound)), Random(0), Budget(512)).win_chance
        for partner in (sound, careless)
    ]
    assert chances[0] - chances[1] > 0.03


def test_a_round_under_any_rules_leaves_an_impression():
    rng = Random(2)
    for _ in range(60):
        seen = np.array(impressions_after(played([PLAYERS["easy"]] * 4, rng, random_rules(rng))))
        assert seen.shape == (4, 4) and np.isfinite(seen).all() and (seen.max(axis=1) == 0).all()


def test_two_deals_that_look_the_same_get_the_same_choice():
    rng, differing = Random(3), 0
    seen = impressions_after(played([PLAYERS["easy"]] * 4, rng))
    round = Round.start(Rules(), 0, rng.sample(DECK, 52))
    while (seat := round.board.turn) is not None:
        twin = with_unseen_cards_swapped(round, seat, rng)
        differing += twin != round
        views = [replace(each.view(seat), impressions=seen) for each in (round, twin)]
        first, second = (choose("master", view, Random(0), budget=Budget(64)) for view in views)
        assert first == second
        round = round.after(first)
    assert differing > 15


def test_it_reads_its_partners_small_first_lead_as_denying_the_ace():
    view = position(2, "QS 8S 3S 9H 4H 2H 9D 5D 3D 2D 8C 6C 2C", "call:H 4S 5S")
    with_partner = [hands[0] & bits(["AS"]) > 0 for hands in imagined(view, 300, steps=60)]
    assert np.mean(with_partner) < 0.2


@pytest.mark.parametrize(("card", "is_false"), [("3S", True), ("KS", False), ("2D", False), ("2H", False)])
def test_only_a_small_first_lead_under_a_side_suits_ace_or_king_is_a_false_signal(card, is_false):
    view = position(0, "KS 8S 3S AH 4H 2H QD 5D 3D 2D 8C 6C 2C", "call:H")
    assert denies_its_honours(view, card) == is_false


def test_the_protocol_takes_impressions_or_does_without():
    told = replace(FIRST, impressions=((0, -1.5, -2, -3),) * 4)
    assert "impressions" not in write_position(FIRST) and read_position(write_position(told)) == told
    for bad in (2, [[0] * 4] * 3, [[0] * 3] * 4, [["0"] * 4] * 4, [[True] * 4] * 4, [[float("nan")] * 4] * 4):
        with pytest.raises(Unreadable, match="impressions"):
            read_position(write_position(FIRST) | {"impressions": bad})


def test_in_the_arena_an_impression_follows_its_player_from_seat_to_seat_for_one_match():
    careless_seats, strangers = [], 0

    def watcher(view, rng):
        nonlocal strangers
        strangers += not view.impressions and len(view.hand) == 13 and not view.board.calling
        if view.impressions:
            careless_seats.append((int(beliefs(view)[:, CLUB].argsort()[1]) - view.seat) % 4)
        return PLAYERS["smart"](view, rng)

    team = Team(watcher, PLAYERS["random"], masters=[watcher])
    for _pair in play_deals(Rules(), team, PLAYERS["smart"], ROUNDS_IN_A_MATCH, Random(4)):
        team.change_seats()
    assert set(careless_seats) == {2} and strangers == 2


@pytest.mark.parametrize("partner", [partners.careful, partners.careless, partners.wrong])
def test_the_partners_that_measure_it_play_by_the_rules(partner):
    rng = Random(5)
    assert all(played([partner] * 4, rng).board.ending for _ in range(20))


@pytest.mark.django_db
def test_at_a_table_it_remembers_the_earlier_rounds_but_not_of_a_seat_that_has_changed_hands(cast, clock, monkeypatch):
    views = []
    monkeypatch.setattr(thinking.master, "_state", thinking.Readiness.READY)
    monkeypatch.setattr(thinking, "think", lambda level, view, **_: views.append(view) or (view.legal[0], level))
    room = dealt(cast[:2], level="master", clock=0)
    come_online(room, *cast[:2])
    while (table := look(room)).deal < 2 or not views[-1].impressions:
        if table.turn and table.turn.user_id:
            play_one(room)
        elif table.round.board.ending:
            [tell(room, user, "continue") for user in cast[:2]]
        wait(room, clock, 2)
    assert views[0].impressions == ()
    assert views[-1].impressions == impressions_after(table.match.rounds.get(number=1).replay(table.rules))

    seat = table.seat_of(cast[1].pk).number
    leave(room, cast[1]), join(room, cast[2])
    afresh = impressions_at(look(room))
    assert [line == (0, 0, 0, 0) for line in afresh] == [each == seat for each in range(4)]
