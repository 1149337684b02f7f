"""Which puzzle comes next, and the list of those tried."""

import re

import pytest

from games.models import PuzzleAttempt, PuzzleRating
from games.puzzles import shipped
from tests.puzzles.test_pages import ADDRESS, PUZZLE, RIGHT, WRONG
from tests.support.tables import account, client_of

pytestmark = pytest.mark.django_db


def test_a_puzzle_that_has_been_begun_comes_before_any_other():
    client = client_of(account("esha"))
    PuzzleRating.objects.create(puzzle=PUZZLE.id, rating=2222)
    assert f'action="{ADDRESS}"' not in client.get("/puzzles/").text
    client.post(ADDRESS, {"action": RIGHT[0], "seq": 0})
    assert f'action="{ADDRESS}"' in client.get("/puzzles/").text
    assert "Not finished" in client.get("/puzzles/tried/").text


def test_the_list_has_the_readers_own_tries_and_nobody_elses(client):
    own = client_of(account("esha"))
    own.post(ADDRESS, {"action": WRONG, "seq": 0})
    page = own.get("/puzzles/tried/").text
    assert f'href="{ADDRESS}"' in page and "Missed at the first try" in page
    assert set(re.findall('data-card="(..)"', page)) == set(PUZZLE.view.hand)
    assert "/puzzles/tried/" in own.get("/learn/").text
    assert "You have not tried a puzzle yet" in client.get("/puzzles/tried/").text


def test_somebody_who_has_tried_them_all_is_told_so_and_shown_the_list():
    esha = account("esha")
    PuzzleAttempt.objects.bulk_create(PuzzleAttempt(user=esha, puzzle=id, solved=True) for id in shipped.all_puzzles())
    page = client_of(esha).get("/puzzles/", follow=True).text
    assert "You have tried every puzzle" in page and "Next puzzle" not in page
