"""Trying puzzles: what the page gives away, and what is rated."""

import re
from datetime import timedelta

import pytest

from accounts.guest_transfer import absorb
from accounts.models import User
from games.models import PuzzleAttempt, PuzzleRating, SolverRating
from games.puzzles import attempts, lines, shipped
from games.puzzles.solver import Solver
from tests.support.sockets import CARD
from tests.support.tables import account, client_of, guest

pytestmark = pytest.mark.django_db
PUZZLE = next(each for each in shipped.all_puzzles().values() if len(each.position["answers"].split()) > 1)
ADDRESS, RIGHT = f"/puzzles/{PUZZLE.id}/", PUZZLE.position["answers"].split()
WRONG = next(card for card in PUZZLE.view.legal if card not in RIGHT)


def solve(client, first=RIGHT[0]):
    page = client.post(ADDRESS, {"action": first, "seq": 0})
    while "data-outcome" not in page.text:
        cards = PuzzleAttempt.objects.latest("at").cards.split()
        card = lines.answers(attempts.views_along(PUZZLE, cards)[-1], Solver())[0]
        page = client.post(ADDRESS, {"action": card, "seq": len(cards)})
    return page.text


def test_the_page_has_no_unseen_card_and_draws_right_and_wrong_cards_alike(client):
    page = client.get(ADDRESS).text
    assert set(CARD.findall(page)) == {*PUZZLE.view.hand, *PUZZLE.view.board.actions[1:]}
    buttons = [re.search(f'<button[^>]*value="{card}"[^>]*>', page)[0] for card in PUZZLE.view.legal]
    assert len({re.sub(r'="[^"]*"| class="trump"', "", button) for button in buttons}) == 1
    assert not User.objects.exists()


@pytest.mark.parametrize("card", RIGHT)
def test_every_right_card_is_accepted(client, card):
    assert 'data-outcome="solved"' in solve(client, card)
    assert SolverRating.objects.get().rating > 1200 and not PuzzleRating.objects.exists()


def test_only_the_first_try_is_rated_and_it_cannot_be_begun_again_half_way():
    client = client_of(esha := account("esha"))
    client.post(ADDRESS, {"action": RIGHT[0], "seq": 0}), client.post(ADDRESS, {"again": 1})
    assert PuzzleAttempt.objects.get().cards.startswith(RIGHT[0])
    PuzzleAttempt.objects.all().delete()
    PuzzleRating.objects.create(puzzle=PUZZLE.id, rating=1200)

    for _tap in range(2):
        assert "can lose the round" in client.post(ADDRESS, {"action": WRONG, "seq": 0}).text
    assert "What makes sure of it" in "".join(client.get(ADDRESS, {"step": step}).text for step in range(6))
    client.post(ADDRESS, {"again": 1})
    assert 'data-outcome="solved"' in solve(client)
    own = esha.solver_rating
    assert (own.rating, own.tried, own.solved, PuzzleRating.objects.get().rating) == (1180, 1, 0, 1210)


def test_the_next_puzzle_is_an_untried_one_near_the_players_rating():
    esha = account("esha")
    PuzzleRating.objects.create(puzzle=PUZZLE.id, rating=2222)
    SolverRating.objects.create(user=esha, rating=2200)
    assert f'action="{ADDRESS}"' in client_of(esha).get("/puzzles/").text
    solve(client_of(esha))
    assert shipped.next_for(esha).first_rating == max(
        each.first_rating for each in shipped.all_puzzles().values() if each is not PUZZLE
    )


def test_the_puzzle_of_the_day_is_everyones_and_changes(client, clock):
    today = client.get("/puzzles/today/").url
    assert (
        client_of(account("esha")).get("/puzzles/today/").url == today and "Puzzle of the day" in client.get(today).text
    )
    clock.shift(timedelta(days=1))
    assert client.get("/puzzles/today/").url != today


def test_a_guests_puzzles_pass_to_an_account_that_has_none_and_are_in_the_download():
    esha = account("esha")
    for tries in (lambda client: solve(client), lambda client: client.post(ADDRESS, {"action": WRONG, "seq": 0})):
        tries(client_of(gul := guest("Gul")))
        absorb(gul.pk, esha)
        assert (SolverRating.objects.get().user, PuzzleAttempt.objects.get().solved) == (esha, True)
    assert PUZZLE.id.encode() in client_of(esha).post("/accounts/download/").getvalue()
