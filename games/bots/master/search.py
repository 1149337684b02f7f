"""Master's decisions: which moves to try, when to stop, and which to prefer of those that are all but equal."""

from math import sqrt
from random import Random

import numpy as np

from games.bots.appraisal import Appraisal, Prospect
from games.bots.budget import Budget
from games.bots.leading import partners_suit
from games.bots.plain_ranks import in_plain_ranks, real
from games.bots.smart import smart
from games.rules import DECK, PRESETS, SUITS, Action, Round, SeatView, team_of
from games.rules.actions import BAYASI, CALLS, LATER_CARDS, NO_TRUMP_CALLS, OPEN, REDEAL, SEALS
from games.rules.cards import TEN, rank_of, suit_of

from . import state as at
from .beliefs import impressions_after
from .encoding import BIT, CARD_AT, CHOICE, bits, knowledge
from .manners import Oddness, denies_its_honours, oddness
from .native import Floats
from .policy import SHEET, lowest_equal, sensible
from .rollouts import DECLARE, LATER_CARD, NARAS, NEW_DECK, RESULTS_PER_ENDING, SARAS, TAK_NARAS, first_thoughts
from .trials import Trials, stakes, standard_error
from .turns import favourite
from .weights import styles_at

TRICK_SHARE = 0.2
"""What a trick counts for beside the points, as a share of a plain win."""
POLICY_SAMPLES = 200
"""The policy's own score for a card counts as much as this many deals."""
POLICY_SCALE = 1.5
"""From the units of the policy's scores to plain wins."""
CLEAR = 2.0
"""In standard errors: the gain that justifies an unusual move."""
WORTHWHILE = 0.01
"""The least such gain, as a share of a plain win."""
ODD_CLEAR, ODD_WORTHWHILE = 3.0, {Oddness.WASTEFUL: 0.02, Oddness.GLARING: 0.4}
"""The same two, for a card that would make a partner wince."""
RETURN = 0.08
"""What returning partner's suit is preferred by, as a share of a plain win."""
FALSE_SIGNAL = 0.02
"""What counts against a lead that would tell partner, untruly, that it has neither Ace nor King there."""
HABIT = 0.1
"""The same for what the imagined player would do while a card is sealed, where the policy has no scores."""
HOPELESS = 2.5
"""In standard errors: how far behind the best a move is given up."""
OPEN_HAND_COST = 0.1
"""The share of imagined bayasis that would fail because real opponents see the declarer's cards."""

_MOVES = {REDEAL: NEW_DECK, BAYASI: DECLARE, OPEN: at.OPEN, **CHOICE}
_MOVES |= dict(zip(NO_TRUMP_CALLS, (SARAS, NARAS, TAK_NARAS), strict=True))
_TRICKS = np.tile(np.arange(RESULTS_PER_ENDING), at.ENDINGS)


class Search:
    """One decision. A line is a move's place in `trials`."""

    def __init__(self, view: SeatView, rng: Random, *, may_declare: bool = True, every_action: bool = False) -> None:
        self.view, self.known = view, knowledge(view)
        self.move_of = {action: self._move(action) for action in view.legal if may_declare or action != BAYASI}
        self.action_of = {move: action for action, move in self.move_of.items()}
        # The policy does not call or decide to play on, so there Smart's choice is the one to beat.
        by_smart = view.board.calling or view.board.choosing
        self.scores = {self.move_of[smart(view, rng)]: 0.0} if by_smart else self._first_thoughts()
        self.oddness = {move: oddness(view, CARD_AT[move]) for move in self.action_of if self._is_card(move)}
        least = min(self.oddness.get(move, Oddness.NONE) for move in self.scores)
        self.usual = {move for move in self.scores if self.oddness.get(move, Oddness.NONE) == least}
        """The moves that need no excuse."""
        suit = None if view.board.cards else partners_suit(view.board, view.trump)
        self.signals = {
            move: RETURN * (suit_of(CARD_AT[move]) == suit) - FALSE_SIGNAL * denies_its_honours(view, CARD_AT[move])
            for move in self.oddness
        }
        """What each card gains or loses by what it tells partner."""
        moves = [move for move in self.action_of if every_action or move in self.scores or not self._is_card(move)]
        self.trials = Trials(view, self.known, moves, rng)

        team = team_of(int(self.known.state[at.TURN]))
        self.points = stakes(view, team)
        self.won = np.arange(len(self.points)) // RESULTS_PER_ENDING % 2 == team
        # A view with a line for each ending.
        by_ending = self.points.reshape(at.ENDINGS, RESULTS_PER_ENDING)
        self.plain_win = float(by_ending[at.PLAIN + team, 0] - by_ending[at.PLAIN + 1 - team, 0]) / 2
        if BAYASI in self.move_of:
            made, failed = by_ending[at.BAYASI_MADE + team], by_ending[at.BAYASI_FAILED + 1 - team]
            made -= OPEN_HAND_COST * (made - failed)
        self.worth = self.points / self.plain_win + TRICK_SHARE * _TRICKS

    def _is_card(self, move: int) -> bool:
        return not self.view.board.calling and move in CARD_AT

    def _move(self, action: Action) -> int:
        """Actions that come to the same thing share a move."""
        if action in CALLS:
            return SUITS.index(CALLS[action])
        if action in LATER_CARDS:
            return LATER_CARD
        if action in SEALS:
            return BIT[SEALS[action]]
        if action in _MOVES:
            return _MOVES[action]
        return lowest_equal(self.known.state, bits(self.view.hand), BIT[action])

    def _first_thoughts(self) -> dict[int, float]:
        cards, scores = sensible(self.known.state, bits(self.view.hand)), np.zeros(SHEET[0])
        weights = styles_at(self.view.board)[at.EXPERT]
        moves, sheet = [move for move in CARD_AT if cards >> move & 1], np.zeros(SHEET, np.int64)
        if self.view.board.sealed and (self.view.sealed or OPEN in self.move_of):
            habit = favourite(self.known.state, weights, sheet)
            return {move: HABIT * (move == habit) for move in moves + [at.OPEN] * (OPEN in self.move_of)}
        first_thoughts(self.known.state, cards, weights, sheet, scores)
        return dict(zip(moves, (scores * POLICY_SCALE).tolist(), strict=False))

    def _merits(self, worth: Floats) -> Floats:
        """Each move's mean worth, drawn towards the policy's opinion while the deals are few."""
        trust = POLICY_SAMPLES / (POLICY_SAMPLES + self.trials.samples)
        unscored = min(self.scores.values())
        scores = np.array([self.scores.get(move, unscored) for move in self.trials.moves])
        signals = np.array([self.signals.get(move, 0.0) for move in self.trials.moves])
        merits: Floats = (1 - trust) * worth.mean(axis=1) + trust * scores + signals
        return merits

    def _best_usual(self, merits: Floats) -> int:
        lines = [line for line, move in enumerate(self.trials.moves) if move in self.usual]
        return max(lines, key=lambda line: float(merits[line]))

    def narrow(self) -> None:
        """Give up the moves that have fallen clearly behind the best of the usual ones."""
        worth = self.worth[self.trials.results]
        merits = self._merits(worth)
        best = self._best_usual(merits)
        # A move that has never yet differed from the best may still do so, rarely.
        errors = (worth - worth[best]).std(axis=1) / sqrt(self.trials.samples) + 1 / self.trials.samples
        self.trials.keep(np.flatnonzero(merits + HOPELESS * errors >= merits[best]).tolist())

    def best(self) -> int:
        """The line of the move to make."""
        merits, points = self._merits(self.worth[self.trials.results]), self.points[self.trials.results]
        usual = self._best_usual(merits)

        def justified(line: int) -> bool:
            gains = points[line] - points[usual]
            odd = self.oddness.get(self.trials.moves[line])
            errors, least = (ODD_CLEAR, ODD_WORTHWHILE[odd]) if odd else (CLEAR, WORTHWHILE)
            return bool(gains.mean() > errors * standard_error(gains) + least * self.plain_win)

        lines = [line for line, move in enumerate(self.trials.moves) if move not in self.usual and justified(line)]
        return max(lines or [usual], key=lambda line: float(merits[line]))

    def action(self, line: int) -> Action:
        """Of equal cards the lowest, except that a run of honours is led from the top."""
        move = self.trials.moves[line]
        if not self._is_card(move):
            return self.action_of[move]
        card = CARD_AT[move]
        top = max((other for other, same in self.move_of.items() if same == move), key=rank_of)
        heads_suit = all(rank_of(other) <= rank_of(top) for other in self.view.hand if suit_of(other) == suit_of(top))
        return top if not self.view.board.cards and heads_suit and rank_of(top) > TEN else card


def decide(view: SeatView, rng: Random, budget: Budget, *, may_declare: bool = True) -> Action:
    if len(view.legal) == 1:
        return view.legal[0]
    if view.board.calling and not view.hand:
        return rng.choice(view.legal)
    return real(_search_for(in_plain_ranks(view), rng, budget, may_declare), view.board.order)


def _search_for(view: SeatView, rng: Random, budget: Budget, may_declare: bool) -> Action:
    search = Search(view, rng, may_declare=may_declare)
    if len(search.trials.moves) == 1:
        return search.action(0)
    check_at = 0
    for _ in search.trials.batches(budget):
        # Each check reads every result so far, so they grow rarer.
        if search.trials.samples >= check_at:
            check_at = search.trials.samples * 5 // 4
            search.narrow()
            if len(search.trials.moves) == 1:
                break
    return search.action(search.best())


def appraise(view: SeatView, rng: Random, budget: Budget) -> Appraisal:
    search = Search(in_plain_ranks(view), rng, every_action=True)
    for _ in search.trials.batches(budget):
        pass
    best, results = search.best(), search.trials.results
    points, won = search.points[results], search.won[results]
    prospects = {
        move: Prospect(
            points=float(points[line].mean()),
            win_chance=float(won[line].mean()),
            loss=float((points[best] - points[line]).mean()),
            error=standard_error(points[best] - points[line]),
        )
        for line, move in enumerate(search.trials.moves)
    }
    by_action = {real(action, view.board.order): prospects[move] for action, move in search.move_of.items()}
    in_order = {action: by_action[action] for action in view.legal}
    return Appraisal(real(search.action(best), view.board.order), in_order, search.trials.samples)


def warm_up() -> None:
    """A call, a lead and an impression use every part of the kernel. These presets load the policies with a trump."""
    for preset, first in (("classic", "call:S"), ("double_sir", "call:S"), ("band_rung", "seal:2S")):
        round = Round.start(PRESETS[preset].rules, 0, DECK)
        for position in (round, round.after(first)):
            appraise(position.view(0), Random(0), Budget(samples=1))
        impressions_after(round.after(first), ())
