"""The table component: a scene in, the HTML of each element of `table/cloth.html` and `table/bar.html` out."""

from django.utils.safestring import SafeString

from games.rules import SEATS, SUITS, Card, Outcome, Trick, team_of
from games.rules.actions import BAYASI, CALLS, LATER_CARDS, NO_TRUMP_CALLS, OPEN, REDEAL, STOP, call, is_play
from games.rules.board import outcome_of
from games.rules.cards import FACE_DOWN
from games.rules.match import points_for

from .cards import card_html, card_names, cloth_card, suit_name
from .commentary import NOTHING, news, status
from .drawing import draw, joined
from .game_words import BEST_FIRST, ORDER_LINES, ORDER_NAMES
from .hands import blanks, other_hand, own_hand
from .rules_text import goal_of
from .scene import Scene
from .wording import gettext as _

ELEMENTS = (
    *(
        "trump",
        "target",
        "centre",
        "pile",
        "last",
        "news",
        "status",
        "stakes",
        "declare",
        "opening",
        "calls",
        "hand",
        "names",
    ),
    *(f"{name}{place}" for name in ("seat", "turn", "taker") for place in SEATS),
    *(f"held{place}" for place in SEATS[1:]),
    *(f"{name}{side}" for name in ("team", "score", "side", "stack") for side in (0, 1)),
)
SHOWN_DRAWS = 4
_NOBODYS_TURN = {f"turn{place}": "" for place in SEATS}


def draw_table(scene: Scene) -> dict[str, str]:
    return _draw_round(scene) | {"names": card_names()}


def draw_move(scene: Scene) -> dict[str, str]:
    """The parts that the last action can have changed, if the round goes on."""
    board = scene.view.board
    if not is_play(board.actions[-1]) or board.choosing or board.trump_set_in == len(board.tricks) + bool(board.cards):
        # A call, a bayasi, an opening, the first cut or a seventh trick can change any part.
        return _draw_round(scene)
    drawn = _draw_card_played(scene) if board.cards else _draw_card_played(scene) | _draw_trick_won(scene)
    if (player := board.last_player) is not None and scene.place(player):
        drawn[f"held{scene.place(player)}"] = other_hand(scene, player)
    if scene.bottom in (board.last_player, board.turn):
        drawn["hand"] = own_hand(scene)
    return drawn


def _draw_round(scene: Scene) -> dict[str, str]:
    return {
        **_draw_card_played(scene),
        **_draw_trick_won(scene),
        **{f"seat{scene.place(seat)}": _plate(scene, seat) for seat in SEATS},
        **{f"held{scene.place(seat)}": other_hand(scene, seat) for seat in SEATS if scene.place(seat)},
        **{f"{name}{side}": scene.side(team) for name in ("team", "side") for side, team in enumerate(scene.teams)},
        **{f"score{side}": _score(scene, team) for side, team in enumerate(scene.teams)},
        "trump": _trump(scene),
        "target": draw("table/target.html", **goal_of(scene.view.board.rules, scene.view.deal)),
        "stakes": _stakes(scene),
        "calls": _calls(scene),
        "hand": own_hand(scene),
    }


def _draw_trick_won(scene: Scene) -> dict[str, str]:
    takers = scene.view.board.pile_takers
    return {
        **{f"stack{side}": _stack(scene, team) for side, team in enumerate(scene.teams)},
        **{f"taker{scene.place(seat)}": draw("table/taker.html") if seat in takers else "" for seat in SEATS},
        "pile": _pile(scene),
        "last": _last_trick(scene),
    }


def _draw_card_played(scene: Scene) -> dict[str, str]:
    return {
        **_NOBODYS_TURN,
        **({} if (turn := scene.turn) is None else {f"turn{scene.place(turn)}": _turn(scene)}),
        "centre": _centre(scene),
        "news": news(scene),
        "status": status(scene),
        "opening": draw("table/open_rung.html") if OPEN in scene.legal else "",
        "declare": draw("table/declare.html") if BAYASI in scene.legal else "",
    }


def _trump(scene: Scene) -> str:
    view, board = scene.view, scene.view.board
    if order := board.order:
        return draw(
            "table/order.html", name=str(ORDER_NAMES[order]), line=str(ORDER_LINES[order]), best_first=BEST_FIRST[order]
        )
    card = view.sealed or board.shown
    return draw(
        "table/trump.html",
        sealed=board.sealed,
        card=card,
        letter=board.trump,
        name=suit_name(view.trump) if view.trump else "",
        shown=card_html(card) if card else "",
        hidden=board.rules.trump == "first_cut",
        word=scene.words["trump"],
        capital=scene.words["Trump"],
    )


def _score(scene: Scene, team: int) -> str:
    return draw("table/points.html", points=scene.view.score[team], **goal_of(scene.view.board.rules))


def _stack(scene: Scene, team: int) -> str:
    """The tricks that a team has taken. Those it took last are apart, to be seen arriving."""
    board = scene.view.board
    taken = board.taken[team]
    latest = board.tricks[-1].collected if taken and team_of(board.tricks[-1].winner) == team else 0
    return draw("table/stack.html", count=taken, older=blanks(taken - latest), latest=range(latest))


def _plate(scene: Scene, seat: int) -> str:
    board = scene.view.board
    return draw(
        "table/plate.html",
        player=scene.players[seat],
        name=scene.name(seat),
        seat=seat,
        ours=team_of(seat) == scene.teams[0],
        caller=scene.dealt and seat == board.caller,
        leads=board.rules.trump == "first_cut",
        caller_word=scene.words["Caller"],
        dealer=scene.dealt and seat == board.dealer,
        declarer=seat == board.declarer,
    )


def _turn(scene: Scene) -> str:
    """Apart from the plate, which then seldom has to be sent again."""
    clock = scene.clock
    return draw("table/turn.html", until=int(clock.ends * 1000) if clock else 0, seconds=clock.seconds if clock else 0)


def _played(
    scene: Scene, plays: tuple[tuple[int, Card], ...], winner: int | None = None, named: bool = True, number: int = 0
) -> SafeString:
    """The cards of trick `number`. One that went face down is shown, veiled, to a viewer who knows it."""

    def drawn(seat: int, card: Card) -> SafeString:
        classes = f"p{scene.place(seat)}" + (" won" if seat == winner else "")
        if card == FACE_DOWN and scene.view.face_down:
            earlier = scene.view.board.played_by(seat)[: number - 1].count(FACE_DOWN)
            card, classes = scene.view.face_down[earlier], f"{classes} veiled"
        return cloth_card(card, classes, named)

    return joined(drawn(seat, card) for seat, card in plays)


def _centre(scene: Scene) -> str:
    board = scene.view.board
    if scene.showing_toss:
        draws = scene.toss[-SHOWN_DRAWS:]
        winners = [None] * (len(draws) - 1) + [board.caller]
        cards = tuple(_played(scene, tuple(enumerate(d)), w) for d, w in zip(draws, winners, strict=True))
        return draw("table/toss.html", cache=False, draws=cards)
    # A finished trick stays for one more card, so that a quick lead does not cut its rest short.
    resting = _trick_html(scene, board.tricks[-1]) if board.tricks and len(board.cards) < 2 else NOTHING
    number = board.trick_number
    in_play = _trick(number, _played(scene, board.plays, number=number)) if board.cards else NOTHING
    return resting + in_play


def _trick_html(scene: Scene, trick: Trick) -> SafeString:
    goes = f"to{scene.place(trick.winner)}" if trick.collected else "to-pile"
    # Unnamed, since the same cards are named under "Last trick".
    return _trick(
        trick.number, _played(scene, trick.plays, trick.winner, named=False, number=trick.number), f"done {goes}"
    )


def _trick(number: int, cards: SafeString, classes: str = "") -> SafeString:
    return draw("table/trick.html", number=str(number), classes=classes, cards=cards)


def _pile(scene: Scene) -> str:
    board = scene.view.board
    if board.rules.collect == "single" or not scene.dealt or board.calling or scene.showing_toss:
        return ""
    if board.tricks and (last := board.tricks[-1]).collected:
        return draw("table/pile.html", count=0, backs=blanks(last.collected - 1), swept=f"to{scene.place(last.winner)}")
    return draw("table/pile.html", count=board.pile, backs=blanks(board.pile))


def _last_trick(scene: Scene) -> str:
    if not (tricks := scene.view.board.tricks):
        return ""
    last = tricks[-1]
    cards = _played(scene, last.plays, last.winner, named=False, number=last.number)
    names = " ".join(f"n{card}" for card in last.cards)
    return draw("table/last.html", cards=cards, names=names, winner=scene.winner_of(last))


def _stakes(scene: Scene) -> str:
    rules = scene.view.board.rules
    return draw("table/stakes.html", points=rules.points) if rules.bayasi else ""


def _calls(scene: Scene) -> str:
    legal = scene.legal
    if STOP in legal:
        return _choice(scene)
    if not any(action == REDEAL or action in CALLS for action in legal):
        return ""
    return draw(
        "table/calls.html",
        suits=tuple((call(suit), suit, suit_name(suit)) for suit in SUITS if call(suit) in legal),
        word=scene.words["trump"],
        orders=tuple(
            (action, str(ORDER_NAMES[order]), BEST_FIRST[order], str(ORDER_LINES[order]))
            for action, order in NO_TRUMP_CALLS.items()
            if action in legal
        ),
        redeal=REDEAL in legal,
        later=tuple((action, number) for action, number in LATER_CARDS.items() if action in legal),
    )


def _choice(scene: Scene) -> str:
    """What stopping scores, and what going on can win and lose."""
    board, words = scene.view.board, scene.words
    rules, team = board.rules, team_of(board.leader)
    court = points_for(rules, outcome_of(rules, board.caller, team, swept=True))
    theirs = points_for(rules, Outcome.FAILED_SWEEP, callers_won=team != team_of(board.caller))
    if rules.play_on == "risk":
        failing = _("Lose a trick: you score nothing, and they score %(points)s.") % {"points": theirs}
    else:
        failing = _("Lose a trick: you still score %(points)s.") % {"points": court}
    return draw(
        "table/choice.html",
        stopping=_("%(Court)s: you score %(points)s.") % (words | {"points": court}),
        going_on=_("%(Sweep)s: you score %(points)s.") % (words | {"points": rules.points.sweep}),
        failing=failing,
    )
