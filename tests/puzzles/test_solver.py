"""The solver against plain enumeration, the command, and the puzzles that ship."""

import json
import subprocess
import sys
from functools import cache
from itertools import combinations
from pathlib import Path
from random import Random

import pytest

from games import bots
from games.puzzles import lines
from games.puzzles.finding import won_from_the_top
from games.puzzles.shipped import all_puzzles
from games.puzzles.solver import Solver
from games.rules import DECK, SEATS, Round, Rules, team_of
from games.rules.position import read_position


def layouts(view):
    """Every way in which the unseen cards can lie: each seat's hand, with None for the one who looks."""
    board, voids = view.board, view.board.voids
    first, second, third = (seat for seat in SEATS if seat != view.seat)
    unseen = frozenset(DECK) - set(view.hand) - set(board.actions)
    for one in map(frozenset, combinations(unseen, board.cards_held(first))):
        for two in map(frozenset, combinations(unseen - one, board.cards_held(second))):
            hands = {first: one, second: two, third: unseen - one - two}
            if not any((seat, card[1]) in voids for seat, hand in hands.items() for card in hand):
                yield tuple(map(hands.get, SEATS))


def enumerated(view):
    """The cards that make sure of the round."""
    assert view.board.rules.collect == "single"
    seat, known = view.seat, {}

    def is_forced(board, hand, possible):
        """Between tricks, all that is left of the play so far is the lead, the score and where the cards may be."""
        if board.ending:
            return board.ending.winner == team_of(seat)
        if board.cards:
            return try_every_card(board, hand, possible)
        position = (board.leader, board.taken, hand, frozenset(possible))
        if position not in known:
            known[position] = try_every_card(board, hand, possible)
        return known[position]

    def try_every_card(board, hand, possible):
        """The seat chooses knowing only which layouts are still `possible`; the others play anything, from any."""
        if board.turn == seat:
            return any(is_forced(board.after(card, hand), hand - {card}, possible) for card in board.legal(hand))
        turn, after, legal = board.turn, {}, cache(board.legal)
        for hands in possible:
            for card in legal(hands[turn]):
                after.setdefault(card, []).append((*hands[:turn], hands[turn] - {card}, *hands[turn + 1 :]))
        return all(is_forced(board.after_seeing(card), hand, after[card]) for card in sorted(after))

    hand, possible = frozenset(view.hand), list(layouts(view))
    return [card for card in view.legal if is_forced(view.board.after(card, hand), hand - {card}, possible)]


def endgames(seed, rounds):
    rng = Random(seed)
    for _round in range(rounds):
        round, level = Round.start(Rules(), rng.randrange(4), rng.sample(DECK, 52)), rng.choice(["easy", "smart"])
        while (seat := round.board.turn) is not None:
            if len(round.hand(seat)) <= 3:
                yield round.view(seat)
            round = round.after(bots.choose(level, round.view(seat), rng))


def test_the_solver_agrees_with_enumeration_on_hands_of_up_to_three():
    kinds = set()
    for view in endgames(seed=20, rounds=40):
        right = lines.answers(view, Solver())
        assert right == enumerated(view), view.board.actions
        kinds.add((len(view.hand), "all" if len(right) == len(view.legal) else "some" if right else "none"))
    assert {(size, kind) for size in (2, 3) for kind in ("all", "some", "none")} <= kinds


def test_shipped_puzzles_of_three_cards_have_the_answers_that_enumeration_gives():
    short = [puzzle for puzzle in all_puzzles().values() if len(puzzle.view.hand) == 3][:25]
    assert len(short) == 25
    for puzzle in short:
        assert enumerated(puzzle.view) == puzzle.position["answers"].split()


def test_every_shipped_puzzle_is_one():
    assert len(all_puzzles()) == 300
    for puzzle in all_puzzles().values():
        view, right = puzzle.view, puzzle.position["answers"].split()
        assert 3 <= len(view.hand) <= 5 and view.board.taken[team_of(view.seat)] <= 5
        assert lines.answers(view, Solver()) == right and 0 < len(right) < len(view.legal)
        assert not won_from_the_top(view)


@pytest.mark.parametrize("puzzle", list(all_puzzles().values())[:30], ids=lambda puzzle: puzzle.id)
def test_a_right_line_wins_and_a_wrong_card_loses_on_a_real_layout(puzzle):
    solver = Solver()
    for card in puzzle.view.legal:
        start = end = lines.after(puzzle.view, card)
        is_right = card in puzzle.position["answers"]
        while not end.board.ending:
            replies = lines.testing_replies if is_right else lines.refutation
            for reply in replies(end, solver) or lines.answers(end, solver)[-1:]:
                end = lines.after(end, reply)
        hands, board = [set(hand) for hand in lines.layout(start, end)], start.board
        assert [len(hand) for hand in hands] == [board.cards_held(seat) for seat in SEATS]
        assert not {(seat, card[1]) for seat in SEATS for card in hands[seat]} & board.voids
        for played in end.board.actions[len(board.actions) :]:
            hand = hands[board.turn]
            board = board.after(played, hand)
            hand.remove(played)
        assert (board.ending.winner == team_of(start.seat)) == is_right


def test_the_command_prints_repeatable_positions_with_no_database(tmp_path):
    command = [Path(sys.executable).parent / "courtpiece", "puzzles", "--count", "2", "--seed", "2027"]
    printed = subprocess.run(command, env={"HOME": str(tmp_path)}, cwd=tmp_path, capture_output=True, check=True).stdout
    found = [json.loads(line) for line in printed.splitlines()]
    assert len(found) == 2 and list(tmp_path.iterdir()) == []
    for puzzle in found:
        assert lines.answers(read_position(puzzle), Solver()) == puzzle["answers"].split()
