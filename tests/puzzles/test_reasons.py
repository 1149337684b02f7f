"""What a puzzle says of its right card holds on real cards."""

import pytest

from games.puzzles import lines, shipped
from games.puzzles.reasons import why_right
from games.rules import team_of
from tests.puzzles.test_pages import ADDRESS, RIGHT, WRONG

PUZZLES = list(shipped.all_puzzles().values())[::6]


def winners_of_the_trick(view):
    if not view.board.cards:
        return {team_of(view.board.tricks[-1].winner)}
    return {team for card in lines._playable(view) for team in winners_of_the_trick(lines.after(view, card))}


def test_a_trick_is_called_safe_exactly_when_no_unseen_card_can_take_it():
    said = set()
    for puzzle in PUZZLES:
        for card in puzzle.position["answers"].split():
            is_safe = "cannot lose this trick" in why_right(puzzle.view, card)
            assert is_safe == (winners_of_the_trick(lines.after(puzzle.view, card)) == {team_of(puzzle.view.seat)})
            said.add(is_safe)
    assert said == {True, False}


@pytest.mark.django_db
def test_the_page_says_why_only_after_a_card(client):
    assert 'id="why-right"' not in client.get(ADDRESS).text
    assert 'id="why-right"' in client.post(ADDRESS, {"action": RIGHT[0], "seq": 0}).text
    client.cookies.clear()
    client.post(ADDRESS, {"action": WRONG, "seq": 0})
    assert any('id="why-right"' in client.get(ADDRESS, {"step": step}).text for step in range(7))
