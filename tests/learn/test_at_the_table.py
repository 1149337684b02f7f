import pytest

from games.coach.tips import TIPS, situations, tip_part
from games.display.game_words import words_of
from games.learn.exercises import EXERCISES
from games.learn.illustrations import ILLUSTRATIONS
from games.learn.parts import rules_links
from games.live.publishing import draw_for
from games.rules import PRESETS, Rules
from tests.support.tables import ONE_ROUND, come_online, dealt, look, play_one, solo, tell, wait


def part(room, user, name):
    table = look(room)
    return draw_for(table, table.members[user.pk]).get(name, "")


def test_each_tip_is_shown_once_and_only_on_your_turn(cast, clock):
    room, shown = solo(cast[0], ONE_ROUND), []
    come_online(room, cast[0])
    while (table := look(room)).running:
        tip = part(room, cast[0], "tip")
        if table.turn.user_id:
            shown += [name for name, text in TIPS.items() if str(text) % words_of(ONE_ROUND) in tip]
            play_one(room)
        else:
            assert tip == ""
            wait(room, clock, 1)
    assert shown[:2] == ["call", "lead"]
    assert "follow" in shown
    assert len(shown) == len(set(shown))


def test_a_tip_outlasts_a_reconnection(cast):
    room = solo(cast[0])
    come_online(room, cast[0])
    tell(room, cast[0], "back")
    assert "It becomes the rung, and beats the other three." in part(room, cast[0], "tip")


def test_dismissing_is_for_good(cast):
    room = solo(cast[0])
    tell(room, cast[0], "no-tips")
    assert part(room, cast[0], "tip") == ""
    tell(room, cast[0], action="call:H")
    assert part(room, cast[0], "tip") == ""


def test_tips_end_with_the_first_match(cast, clock):
    room = solo(cast[0], ONE_ROUND)
    come_online(room, cast[0])
    while (table := look(room)).running:
        play_one(room) if table.turn.user_id else wait(room, clock, 1)
    cast[0].refresh_from_db()
    assert cast[0].last_choices["tips"] == {"off": True}


def test_friends_get_no_tips(cast):
    assert part(dealt(cast), cast[0], "tip") == ""


def test_a_tip_fits_its_situation():
    def tips(round):
        return list(situations(round.view(0)))

    assert tips(EXERCISES["void"].position.round) == ["cut"]
    assert tips(EXERCISES["partner-safe"].position.round) == ["partner"]
    assert tips(ILLUSTRATIONS["pile"].steps[0]) == ["lead", "pile"]
    assert tips(ILLUSTRATIONS["aces"].steps[0]) == ["lead"]


def test_drawing_makes_no_query(cast, django_assert_num_queries):
    table = look(solo(cast[0]))
    with django_assert_num_queries(0):
        assert all(drawer(table, table.members[cast[0].pk]) for drawer in (tip_part, rules_links))


@pytest.mark.parametrize(
    ("rules", "path"),
    [(PRESETS["double_sir"].rules, "/rules/double-sir/"), (Rules(trump="blind"), "/rules/regional/")],
)
def test_the_table_links_to_the_rules_in_force(cast, rules, path):
    assert f'href="{path}"' in part(solo(cast[0], rules), cast[0], "about")
