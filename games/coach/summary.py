"""What a whole review comes to for one player: how well they chose, and which choices cost most."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from games.bots.plain_ranks import in_plain_ranks
from games.display.lineup import Lineup
from games.models import Match, Participant, Round
from games.rules import DECK, SeatView
from games.rules.cards import is_card, suit_of

from .habits import habit_behind
from .score import Score, score_of

WORST_SHOWN = 3


@dataclass(frozen=True)
class Choice:
    row: Round
    step: int
    view: SeatView
    by: Participant
    lesson: dict[str, Any] | None
    """If Master found a clearly better one."""
    stake: tuple[float, float]
    """What a random play would have lost, and what this one did."""


def real_choices(lineup: Lineup) -> list[Choice]:
    """Those that people made themselves, in the rounds that have been reviewed."""
    rows = lineup.match.rounds.filter(review__isnull=False).prefetch_related("tricks")
    return [choice for row in rows for choice in _choices(lineup, row)]


def _choices(lineup: Lineup, row: Round) -> Iterator[Choice]:
    match = lineup.match
    lessons = {lesson["step"]: lesson for lesson in (row.review or {})["lessons"]}
    stakes = {step: (at_stake, lost) for step, at_stake, lost in (row.review or {}).get("stakes", ())}
    not_theirs = {play["card"] for trick in row.tricks.all() for play in trick.plays if play["by"] == "computer"}
    given = len(match.start["actions"]) if match.start else 0
    for step, action in enumerate(row.actions.split()):
        if row.is_played_out_at(step):
            return
        round = row.replay(match.rules, step)
        seat = round.board.turn or 0
        by, view = lineup.at(row.opening_seq + step)[seat], round.view(seat)
        if not (by.is_computer or action in not_theirs or step < given) and is_real_choice(view):
            yield Choice(row, step, view, by, lessons.get(step), stakes.get(step, (0, 0)))


def is_real_choice(view: SeatView) -> bool:
    """Not if there is one play, or only cards of one suit with no live card between them; nor a blind call."""
    view = in_plain_ranks(view)
    legal = view.legal
    if not all(map(is_card, legal)):
        return len(legal) > 1 and bool(view.hand)
    gone = {card for trick in view.board.tricks for card in trick.cards}
    places = sorted(map(DECK.index, legal))
    between = DECK[places[0] : places[-1] + 1]
    return len(set(map(suit_of, legal))) > 1 or any(card not in legal and card not in gone for card in between)


def worst(choices: list[Choice]) -> list[Choice]:
    marked = [choice for choice in choices if choice.lesson]
    return sorted(marked, key=lambda choice: -(choice.lesson or {})["points"])[:WORST_SHOWN]


def score_for(choices: list[Choice]) -> Score | None:
    """None if a round was reviewed before there were scores."""
    is_scored = all("stakes" in (choice.row.review or {}) for choice in choices)
    return score_of(choice.stake for choice in choices) if is_scored else None


def _habit_costs(choices: list[Choice]) -> dict[str, float]:
    costs: dict[str, float] = {}
    for choice in choices:
        if (lesson := choice.lesson) and (habit := habit_behind(choice.view, lesson["played"], lesson["better"])):
            costs[habit] = costs.get(habit, 0) + lesson["points"] / choice.view.board.rules.points.win
    return costs


def store_figures(match: Match) -> None:
    """For the trend on a profile, in which practice has no part."""
    lineup = Lineup.of(match)
    choices = [] if match.start else real_choices(lineup)
    for player in {choice.by for choice in choices}:
        own = [choice for choice in choices if choice.by == player]
        player.choices, player.choices_well = len(own), sum(not choice.lesson for choice in own)
        score = score_for(own)
        player.play_score, player.habit_costs = score.figure if score else None, _habit_costs(own)
        player.save(update_fields=["choices", "choices_well", "play_score", "habit_costs"])
