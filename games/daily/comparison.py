"""One deal afterwards: how the field did, and the player's cards beside the computer's."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games.display.cards import action_name, card_html, fan, suit_html
from games.display.drawing import joined, sentence
from games.display.scene import LEVEL_NAMES
from games.models import DailyDeal
from games.rules import Action, Board, Round, Trick, team_of

from .days import result_in_words
from .scoring import RULES, SEAT


@dataclass(frozen=True)
class Comparison:
    hand: SafeString
    parting: SafeString
    """Where the two first differ, in a sentence."""
    step: int
    trumps: list[SafeString]
    tricks: list[tuple[int, list[dict[str, object] | None]]]
    """From that trick on: its number, and a cell for each of the plays."""


def field_rows(deal: DailyDeal, own: int | None, *, in_field: bool) -> list[dict[str, object]]:
    """The best result first. The reader is counted even if, as a guest, they are not in the field."""
    counts = Counter({int(result): count for result, count in deal.field.items()})
    counts.update([] if own is None or in_field else [own])
    return [
        {
            "words": result_in_words(result),
            "count": counts[result],
            "most": max(counts.values()),
            "levels": [
                name for level, name in LEVEL_NAMES.items() if deal.computers.get(level, {}).get("result") == result
            ],
            "own": result == own,
        }
        for result in sorted(counts, reverse=True)
    ]


def compare(deal: DailyDeal, own: Sequence[Action], claimed_at: int | None = None) -> Comparison:
    """With no play of the reader's, it is the computer's alone, from the first trick."""
    level = best_level(deal)
    theirs, deck = deal.computers[level]["actions"].split(), deal.day.shuffler(deal.shuffle).deck(0)
    boards = [Round.replay(RULES, deal.caller, [deck], actions).board for actions in (own, theirs) if actions]
    step = next((at for at, (one, other) in enumerate(zip(own, theirs, strict=False)) if one != other), len(own))
    parting = _parting(own, theirs, step, str(LEVEL_NAMES[level]))
    if claimed_at is not None and step >= claimed_at:
        step = claimed_at
        parting = sentence(_("You played as %(level)s did, and then claimed the rest."), level=str(LEVEL_NAMES[level]))
    # Every round here begins with one call.
    first = max(0, step - 1) // 4
    tricks = list(enumerate(zip_longest(*(board.tricks for board in boards)), 1))[first:]
    return Comparison(
        hand=fan(Round.replay(RULES, deal.caller, [deck], theirs[:1]).hand(SEAT)),
        parting=parting,
        step=step,
        trumps=[suit_html(board.trump or "") for board in boards if board.trump],
        tricks=[(number, [*map(_cell, boards, cells)]) for number, cells in tricks],
    )


def best_level(deal: DailyDeal) -> str:
    return [level for level in LEVEL_NAMES if level in deal.computers][-1]


def _parting(own: Sequence[Action], theirs: Sequence[Action], step: int, level: str) -> SafeString:
    if step == len(own):
        return sentence(_("You played every card as %(level)s did.") if step == len(theirs) else "", level=level)
    names = {"own": action_name(own[step]), "theirs": action_name(theirs[step]), "level": level}
    if step == 0:
        return sentence(_("Your call was different. You: %(own)s. %(level)s: %(theirs)s."), **names)
    text = _("Your play first differs in trick %(number)s. You: %(own)s. %(level)s: %(theirs)s.")
    return sentence(text, number=(step - 1) // 4 + 1, **names)


def _cell(board: Board, trick: Trick | None) -> dict[str, object] | None:
    if trick is None:
        return None
    won = [team_of(each.winner) == team_of(SEAT) for each in board.tricks[: trick.number]]
    cards = joined(card_html(card, "own" if seat == SEAT else "") for seat, card in trick.plays)
    return {"cards": cards, "won": won[-1], "ours": sum(won), "theirs": len(won) - sum(won)}
