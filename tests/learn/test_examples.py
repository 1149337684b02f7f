import re
from pathlib import Path

import pytest

from games.display.drawing import draw
from games.learn import illustrations
from games.learn.comparison import play_grid, points_grid
from games.learn.exercises import EXERCISES, draw_exercise
from games.learn.illustrations import ENDINGS, ILLUSTRATIONS
from games.learn.positions import Position
from games.rules import DECK, PRESETS, IllegalAction, Round, Standing, settle

POSITIONS = (
    {f"illustration {name}": each.position for name, each in ILLUSTRATIONS.items()}
    | {f"exercise {name}": each.position for name, each in EXERCISES.items()}
    | {f"ending {name}": position for name, position in ENDINGS.items()}
)
# What each exercise's written reason says, against which the engine's answer is held.
ANSWERS = {
    "call": "9D 8D 5D",
    "call-tie": "AC QC",
    "follow": "KD 6D 5D",
    "highest": "QS",
    "void": "AH 9H 7H 3H QS 8S 6S 2S KD JD 6D 5D 2D",
    "cut": "2C",
    "overcut": "JS",
    "pile": "KS",
    "pile-partners": "nobody",
    "pile-afresh": "nobody",
    "pile-aces": "nobody",
    "first-cut": "3C",
    "thrown-early": "4C",
    "opened": "QS 8S 6S 2S",
    "naras": "4D",
    "tak-naras": "AS",
    "partner-safe": "2S 2D",
    "count": "3",
    "strong": "QD",
    "smallest": "2S",
    "renege": "9C 4C",
}


def captions(name):
    return [re.sub("<.*?>", "", caption) for _picture, caption in illustrations.frames(name)]


@pytest.mark.parametrize("name", POSITIONS)
def test_every_example_replays_from_a_full_deck(name):
    position = POSITIONS[name]
    assert sorted(position.deck) == sorted(DECK)
    assert Round.replay(position.rules, position.caller, [position.deck], position.actions.split()) == position.round


def test_an_example_with_a_revoke_is_refused():
    with pytest.raises(IllegalAction, match="revoke"):
        Position("call:H AS 2H 3S 4S KS 5S").rounds  # noqa: B018


@pytest.mark.parametrize("name", EXERCISES)
def test_the_engine_gives_the_answer_that_the_reason_explains(name):
    assert set(EXERCISES[name].right) == set(ANSWERS[name].split())
    marked = re.findall(r' right"><input[^>]* value="(\w+)"', draw_exercise(name))
    assert set(marked) == set(ANSWERS[name].split())


def test_each_ending_is_what_its_page_says():
    results = {name: settle(Standing(each.caller), each.round.board) for name, each in ENDINGS.items()}
    assert {name: (r.outcome, r.points, r.standing.caller) for name, r in results.items()} == {
        "win": ("win", 1, 0),
        "court": ("court", 2, 0),
        "goon-court": ("goon_court", 2, 0),
        "passing-court": ("court", 3, 2),
        "hokm-court": ("goon_court", 3, 0),
        "hokm-kot": ("court", 2, 0),
        "baunie": ("sweep", 15, 0),
        "failed-baunie": ("failed_sweep", 2, 1),
    }


def test_captions_tell_what_the_engine_did():
    assert "Myna had no spades, and cut with the 3 of hearts." in captions("cut")[1]
    assert "overcut with the 8 of hearts" in captions("cut")[2]
    assert "threw the 4 of diamonds" in captions("cut")[3]
    assert "Bulbul took the pile of 4." in captions("pile")[3]
    assert "Two Aces running take nothing." in captions("aces")[1]
    assert "the rung is diamonds" in captions("hidden")[2]
    assert captions("round")[-1].endswith("Your team won the round.")
    assert all(captions("round"))


def test_the_single_pictures_show_what_their_titles_claim():
    assert "redeal" in ILLUSTRATIONS["redeal"].position.round.legal
    assert len(ILLUSTRATIONS["bayasi"].position.round.view(0).open_hand) == 13
    assert [packet[:2] for packet in illustrations.packets()] == [(1, 5), (21, 24), (37, 40)]
    assert 'data-card="KS" class="p0 won"' in illustrations.draw_toss()


def test_every_example_is_on_some_page():
    pages = "".join(path.read_text() for path in (Path(__file__).parents[2] / "templates/learn").rglob("*.html"))
    for tag, names in (("illustration", ILLUSTRATIONS), ("exercise", EXERCISES), ("ending", ENDINGS)):
        assert set(re.findall(rf'{{% {tag} "(.+?)"', pages)) == set(names)


def test_the_comparison_has_every_preset_as_defined():
    rows = {page.preset: cells for page, cells in points_grid()[1]}
    assert list(rows) == list(PRESETS)
    assert rows["karachi"] == [7, 13, 7, 52, 82, False, "52, 104"]
    assert rows["troefcall"] == [2, 5, 2, 5, 15, 15, "15, 20, 50"]
    headings, played = play_grid()
    new = {page.preset: cells[headings.index("Playing on") :] for page, cells in played if any(cells[-3:])}
    assert new == {"hokm": [False, "Optional", False], "troefcall": [True, False, True]}
    ticks = sum(cell is True for _page, cells in play_grid()[1] for cell in cells)
    assert draw("learn/parts/grid.html", cache=False, grid=play_grid()).count('aria-label="Yes"') == ticks > 0
