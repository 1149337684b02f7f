"""Every picture in the rules, by the name under which a page asks for it."""

from dataclasses import dataclass, replace

from django.utils.safestring import SafeString
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from games.display.cards import card_html
from games.display.drawing import draw, joined
from games.display.game_words import ORDER_NAMES, words_of
from games.display.wording import cached_by_wording
from games.rules import DECK, Round, Standing, Trick, parse_cards, settle, team_of
from games.rules.shuffle import toss

from . import pictures
from .positions import READER, Position


@dataclass(frozen=True)
class Illustration:
    position: Position
    title: StrOrPromise
    start: int | None = None
    """How many actions have been made in the first step. With None there is one picture, of the end."""
    by_trick: bool = False
    hand: bool = False
    plays_itself: bool = False

    @property
    def steps(self) -> list[Round]:
        rounds = self.position.rounds[-1 if self.start is None else self.start :]
        return [round for round in rounds if not self.by_trick or _trick_is_over(round)]


def _trick_is_over(round: Round) -> bool:
    return bool(round.board.tricks) and not round.board.cards and not round.board.just_opened


HAND = "AH KH 7H QS 4C 9H 3H 8S 2S KD 6D 5D 9C"
STRONG_DIAMONDS = "AD KD QD 3D 9S 7S 4S 8H 5H 2H JC 6C 3C"
DRAWING_TRUMPS = Position("call:H AH 2H 4H 5H KH 6H 8H 2C", holds={0: HAND})
_SIX_MORE = "KS 5S 6S 7S QS 8S 9S TS AH 2H 3H 4H KH 5H 6H 7H AD 2D 3D 4D AC 2C 3C 4C"
_FIRST_SEVEN = f"call:S AS 2S 3S 4S {_SIX_MORE}"
_TO_THE_END = "play_on QH 8H 9H TH KD 5D 6D 7D QD 8D 9D TD KC 5C 6C 7C QC 8C 9C TC JS JH JD JC"
_LOSING_THE_TENTH = "play_on QH 8H 9H TH KD 5D 6D 7D QC KC 5C 6C"
WITH_CALLS = {"no_trump_calls": True}
_DEMONSTRATION = Position(
    "call:S AS 4S 8S 3S 3C 2C AC 7C AH 2H 3H 8H 6H 4H JH TH 4D 9D TD KD "
    "KC 2S 6C 4C 7D 5S 5D 2D KS 9S TS 6S QC 5C 7H JS KH 7S QS 3D",
    holds={0: "JS 6S AS 3H 7D JH 5H KH QH 9H 4D 2S 3C"},
)

ILLUSTRATIONS = {
    "seats": Illustration(Position(), _("Myna is your partner. After you comes Bulbul, on your right.")),
    "call": Illustration(Position("call:H", holds={0: HAND}), _("Calling"), 0, hand=True),
    "follow": Illustration(Position("call:H 9C KC AC 3C"), _("One trick"), 2),
    "cut": Illustration(Position("call:H AS 3H 8H 4D", caller=1), _("A cut and an overcut"), 2),
    "round": Illustration(_DEMONSTRATION, _("A round of Classic Rung"), 0, hand=True, plays_itself=True),
    "redeal": Illustration(
        Position(preset="single_sir", holds={0: "TS 7D 5C 4H 2S"}),
        _("Nothing above a 10: you may ask for a redeal."),
        hand=True,
    ),
    "pile": Illustration(
        Position("call:H AS 2S 3S 4S 5S 6S KS 7S 2D 5D 6D AD KD 3D 7D 8D AC 2C 3C 4C", "double_sir"),
        _("A pile builds and is taken"),
        0,
        by_trick=True,
    ),
    "aces": Illustration(
        Position("call:H AS 2S 3S 4S AD 2D 3D 4D KS 5S 6S 7S", "double_sir_ace"),
        _("Two Aces, then a King"),
        0,
        by_trick=True,
    ),
    "hidden": Illustration(
        Position("AS 2S 3S 4S KS 5S 6S 7S QS 4D 8S 9S AC 2C 3C 4C", "hidden_rung"),
        _("The rung appears"),
        0,
        by_trick=True,
    ),
    "seal": Illustration(Position("seal:7H", "band_rung", holds={0: HAND}), _("Sealing a card"), 0, hand=True),
    "opening": Illustration(
        Position("seal:9D AH 5H 6D open 3D", "band_rung", caller=1), _("The rung is opened in mid-trick"), 2
    ),
    "face-down": Illustration(
        Position("seal:9D 2C AC 3C 4C AS 5S 6S 7H", "band_rung", caller=1), _("The caller throws a card face down"), 6
    ),
    "band-pile": Illustration(
        Position("seal:9D AS 2S 3S 4S KS 5S 6S 7S open AD 2D 3D 4D KD 5D 6D 7D", "band_rung"),
        _("The pile waits for the opening"),
        0,
        by_trick=True,
    ),
    "teharvi": Illustration(
        Position("later:13", "karachi", holds={0: "KS QD 7H 4C 2C AH 9D 8S 5D JC 3S 6H TD"}),
        _("The 13th card sets the rung"),
        0,
        hand=True,
    ),
    "bayasi": Illustration(
        Position("call:S bayasi", "karachi", 1, {1: "AS KS QS JS 9S 7S 4S AH KH AD KD QD AC"}),
        _("Bulbul has declared bayasi, so you see every card."),
    ),
    "draw-trumps": Illustration(DRAWING_TRUMPS, _("Drawing trumps"), 0, by_trick=True, hand=True),
    "lead-for-a-cut": Illustration(Position("call:H AD 2D 3C 4D 5D KD 2H 7D"), _("Leading for your partner's cut"), 2),
    "weak-too": Illustration(
        Position("call:H 4D 6D JD 8D 3D", caller=2, holds={0: "JD 7D 3D 9S 7S 4S 8H 5H 2H JC 6C 3C 2C"}),
        _("Your highest, then the same suit again"),
        2,
        hand=True,
    ),
    "ask-for-help": Illustration(
        Position("call:H AC 2C 3C 4C KC 5C 6C 7C 3D"), _("Clubs are done, so you turn to diamonds"), 5
    ),
    "hakem": Illustration(
        Position("call:H", "hokm", holds={0: HAND}), _("You are the hakem, and have made hearts hokm."), hand=True
    ),
    "clockwise": Illustration(Position(preset="troefcall"), _("Clockwise: after you comes Bulbul, on your left.")),
    "troef": Illustration(
        Position("call:H AS 5S 3H 9S", "troefcall"), _("Hearts are troef, so Myna's 3 beats your Ace.")
    ),
    "renege": Illustration(
        Position("call:H JS", caller=3, holds={0: HAND}),
        _("Spades were led. Playing any of the dimmed cards would be reneging."),
        hand=True,
    ),
}

ENDINGS = {
    "win": _DEMONSTRATION,
    "court": Position(_FIRST_SEVEN),
    "goon-court": Position(f"call:S 2S AS 3S 4S {_SIX_MORE}", caller=3),
    "passing-court": Position(_FIRST_SEVEN, "single_sir"),
    "hokm-court": Position(f"call:S 2S AS 3S 4S {_SIX_MORE}", "hokm", caller=3),
    "hokm-kot": Position(_FIRST_SEVEN, "hokm"),
    "baunie": Position(f"{_FIRST_SEVEN} {_TO_THE_END}", "troefcall"),
    "failed-baunie": Position(f"{_FIRST_SEVEN} {_LOSING_THE_TENTH}", "troefcall"),
}
CHOICES = {
    "kap": Position(_FIRST_SEVEN, "troefcall"),
    "free": Position(_FIRST_SEVEN, options={"play_on": "free"}),
    "risk": Position(_FIRST_SEVEN, options={"play_on": "risk"}),
}
"""The reader's team has the first seven, and must stop or play on."""
# No one trick tells all three calls apart: tak naras agrees with saras if the Ace is in it, and with naras if not.
TELLING_TRICKS = ("9H AH 2H KH", "8C 5C QC 3C")
TOSS = parse_cards("KS 9D 4C JH")


@cached_by_wording(128)
def frames(name: str) -> tuple[tuple[SafeString, SafeString], ...]:
    """The picture and the caption of each step."""
    shown = ILLUSTRATIONS[name]
    return tuple(
        (
            pictures.table(round, hand=pictures.hand_of(round) if shown.hand else ""),
            pictures.caption(round, whole_trick=shown.by_trick),
        )
        for round in shown.steps
    )


def draw_illustration(name: str, step: str = "") -> SafeString:
    """`step` is from the address, where the links put it for a browser without scripts."""
    drawn = frames(name)
    current = next((number for number in range(1, len(drawn) + 1) if str(number) == step), 1)
    return draw(
        "learn/parts/stepper.html" if len(drawn) > 1 else "learn/parts/figure.html",
        cache=False,
        name=name,
        shown=ILLUSTRATIONS[name],
        frames=drawn,
        current=current,
        previous=max(current - 1, 1),
        next=current % len(drawn) + 1,
    )


def draw_toss() -> SafeString:
    _draws, caller = toss(lambda _number: TOSS)
    played = joined(card_html(card, f"p{seat} won" if seat == caller else f"p{seat}") for seat, card in enumerate(TOSS))
    return pictures.table(Position(caller=caller).round, played=played)


def stakes(name: str) -> list[tuple[int, int]]:
    """What the reader's team and the other score: by stopping, by taking all thirteen, and by losing a trick."""
    position, own = CHOICES[name], team_of(READER)
    ways = (replace(position, actions=f"{position.actions} {way}") for way in ("stop", _TO_THE_END, _LOSING_THE_TENTH))
    scores = (settle(Standing(way.caller), way.round.board).standing.score for way in ways)
    return [(score[own], score[1 - own]) for score in scores]


@cached_by_wording(32)
def draw_choice(name: str) -> SafeString:
    position = CHOICES[name]
    words = words_of(position.rules)
    ways = (_("Stop: %(court)s") % words, _("Play on, and make %(a_sweep)s") % words, _("Play on, and lose a trick"))
    return draw(
        "learn/parts/choice.html",
        cache=False,
        name=name,
        picture=pictures.table(position.round),
        rules=position.rules,
        ways=list(zip(ways, stakes(name), strict=True)),
    )


def telling_tricks(order: str) -> list[Trick]:
    positions = (Position(f"call:{order} {cards}", "hokm", options=WITH_CALLS) for cards in TELLING_TRICKS)
    return [position.round.board.tricks[0] for position in positions]


@cached_by_wording(32)
def draw_order(order: str) -> SafeString:
    """The cards from best to worst after this call, and who then wins each of the telling tricks."""
    scene = pictures.scene_of(Position().round)
    tricks = [
        (
            joined(card_html(card, "won" if card == trick.winning_card else "") for card in trick.cards),
            pictures.who_won(scene, trick.winner, trick.winning_card),
        )
        for trick in telling_tricks(order)
    ]
    cards = pictures.best_first(order)
    return draw("learn/parts/order.html", cache=False, order=order, name=ORDER_NAMES[order], cards=cards, tricks=tricks)


def packets() -> list[tuple[int, int, list[str]]]:
    """The caller's three packets: the first and last place of each in the deck, and its cards."""
    deck = ILLUSTRATIONS["call"].position.deck
    hand = ILLUSTRATIONS["call"].position.round.hand(READER)
    runs: list[list[int]] = []
    for place in range(1, len(DECK) + 1):
        if deck[place - 1] in hand:
            if not runs or runs[-1][-1] != place - 1:
                runs.append([])
            runs[-1].append(place)
    return [(run[0], run[-1], [deck[place - 1] for place in run]) for run in runs]


def draw_deal() -> SafeString:
    drawn = [(first, last, [card_html(card) for card in cards]) for first, last, cards in packets()]
    return draw("learn/parts/deal.html", cache=False, packets=drawn)
