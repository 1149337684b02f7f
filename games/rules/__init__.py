"""The game itself: immutable, with no Django, no clock and no randomness of its own.

>>> from games.rules import DECK, PRESETS, Round
>>> round = Round.start(PRESETS["classic"].rules, caller=0, deck=DECK)
>>> round.view(0).hand
('2S', '3S', '4S', '5S', '6S')
>>> round.after("call:S").after("6S").legal
('7S', '8S', '9S', 'TS', 'JS')
"""

from .actions import Action, parse_action
from .board import Board, Outcome
from .cards import DECK, SUITS, Card, Suit, parse_cards
from .errors import BadRecord, IllegalAction, InvalidRules, RulesError, Unreadable
from .match import Result, Standing, settle
from .options import Points, Rules
from .presets import PRESETS
from .record import check_record, write_record
from .round import Round
from .seats import SEATS, partner_of, team_of
from .shuffle import Shuffler
from .tricks import Trick
from .view import SeatView

__all__ = [
    "DECK",
    "PRESETS",
    "SEATS",
    "SUITS",
    "Action",
    "BadRecord",
    "Board",
    "Card",
    "IllegalAction",
    "InvalidRules",
    "Outcome",
    "Points",
    "Result",
    "Round",
    "Rules",
    "RulesError",
    "SeatView",
    "Shuffler",
    "Standing",
    "Suit",
    "Trick",
    "Unreadable",
    "check_record",
    "parse_action",
    "parse_cards",
    "partner_of",
    "settle",
    "team_of",
    "write_record",
]
