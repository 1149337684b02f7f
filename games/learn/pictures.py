"""A small table, drawn and captioned from what the engine says of a round."""

from collections.abc import Iterator

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games.display.band_rung import idle_trump
from games.display.cards import card_html, card_name, fan, sorted_hand, suit_name
from games.display.commentary import news
from games.display.drawing import draw, joined, sentence
from games.display.game_words import ORDER_NAMES, words_of
from games.display.scene import Player, Scene
from games.display.scoreboard import outcome_name
from games.rules import SEATS, Board, Card, Outcome, Round, Standing, Trick, settle, team_of
from games.rules.actions import is_play
from games.rules.cards import FACE_DOWN, ORDERS, SPADES, best_card, suit_of
from games.rules.tricks import Bar

from .positions import READER


def scene_of(round: Round) -> Scene:
    return Scene(players=tuple(Player.computer(seat, "") for seat in SEATS), you=READER, view=round.view(READER))


def on_the_table(board: Board) -> tuple[tuple[int, Card], ...]:
    """The trick in play, or else the one just finished."""
    return board.plays or (board.tricks[-1].plays if board.tricks else ())


def table(round: Round, *, played: str | None = None, hand: str = "", asking: bool = False) -> SafeString:
    """`played` and `hand` are HTML, so that an exercise can put its own cards there.

    When `asking` about a trick, the tally and a rung set by that trick are left out: they would give the answer.
    """
    scene, board = scene_of(round), round.board
    if played is None:
        winner = board.tricks[-1].winner if board.tricks and not board.cards else None
        played = joined(
            card_html(card, f"p{scene.place(seat)}" + (" won" if seat == winner else ""))
            for seat, card in on_the_table(board)
        )
    return draw(
        "learn/parts/table.html",
        cache=False,
        board=board,
        seats=[(seat, scene.place(seat), scene.name(seat)) for seat in SEATS],
        words=words_of(board.rules),
        order=ORDER_NAMES.get(board.order or ""),
        show_trump=board.trump and not (asking and board.rules.trump == "first_cut" and not board.began_with_trump),
        trump_name=suit_name(board.trump) if board.trump else "",
        leader=board.leader if board.cards else board.tricks[-1].leader if board.tricks else None,
        played=played,
        hand=hand,
        tally=not asking and not board.calling,
        open_hand=fan(scene.view.open_hand or (), board.trump),
    )


def best_first(order: str) -> SafeString:
    """One suit, as it ranks after a call without a trump."""
    return joined(card_html(rank + SPADES) for rank in reversed(ORDERS[order]))


def hand_of(round: Round) -> SafeString:
    """The reader's cards, with any that may not be played now dimmed."""
    view = round.view(READER)
    following = bool(view.legal and view.board.cards)
    cards = sorted_hand(view.hand, view.board.trump)
    return joined(card_html(card, "barred" if following and card not in view.legal else "") for card in cards)


def caption(round: Round, *, whole_trick: bool = False) -> SafeString:
    """The last action and what came of it."""
    scene, board = scene_of(round), round.board
    if not board.actions and board.rules.trump == "sealed":
        return sentence(_("Five cards each. The caller must seal one."))
    if not board.actions and board.calling:
        return sentence(_("Five cards each. The caller must name the rung."))
    if not board.actions or not is_play(board.actions[-1]):
        return news(scene)
    said = [] if whole_trick else [_play(scene)]
    if not board.cards:
        trick = board.tricks[-1]
        said += [who_won(scene, trick.winner, trick.winning_card), *_aftermath(scene, trick)]
    if board.ending:
        said.append(sentence(_("%(team)s won the round."), team=scene.team(board.ending.winner)))
    return joined(said, " ")


def who_won(scene: Scene, seat: int, card: Card) -> SafeString:
    return sentence(_("%(name)s won the trick with the %(card)s."), name=scene.name(seat), card=card_name(card))


def _aftermath(scene: Scene, trick: Trick) -> Iterator[SafeString]:
    """The live table's commentary looks ahead to the next trick, which reads wrongly under a picture of this one."""
    board = scene.view.board
    yield idle_trump(board)
    if board.rules.trump == "first_cut" and board.trump and board.trump_set_in == trick.number:
        seat = next(seat for seat, card in trick.plays if suit_of(card) == board.trump)
        text = _("%(name)s cut first: the rung is %(suit)s.")
        yield sentence(text, name=scene.name(seat), suit=suit_name(board.trump))
    if board.rules.collect == "single":
        return
    if trick.collected:
        yield news(scene)
    elif trick.barred is Bar.TWO_ACES:
        yield sentence(_("Two Aces running take nothing."))
    elif trick.barred is Bar.SEALED:
        yield sentence(_("The pile stays: the pair began before the opening."))
    elif trick.barred is Bar.NO_TRUMP:
        yield sentence(_("The pile stays: that trick began with no rung."))
    else:
        yield sentence(_("The trick goes on the pile."))


def _play(scene: Scene) -> SafeString:
    board = scene.view.board
    plays, trump = on_the_table(board), board.trump
    seat, card = plays[-1]
    # What was thrown before an opening cuts nothing.
    early = board.opened_at or 0 if board.trump_set_in == len(board.tricks) + bool(board.cards) else 0
    cards = [each for place, (_seat, each) in enumerate(plays) if place == 0 or place >= early]
    if card == FACE_DOWN:
        text = _("%(name)s could not follow, and threw a card face down.")
    elif len(cards) == 1:
        text = _("%(name)s led the %(card)s.")
    elif suit_of(card) == suit_of(cards[0]):
        text = _("%(name)s followed with the %(card)s.")
    elif best_card(cards, trump) != card:
        text = _("%(name)s had no %(suit)s, and threw the %(card)s.")
    elif any(suit_of(earlier) == trump for earlier in cards[:-1]):
        text = _("%(name)s had no %(suit)s either, and overcut with the %(card)s.")
    else:
        text = _("%(name)s had no %(suit)s, and cut with the %(card)s.")
    return sentence(text, name=scene.name(seat), card=card_name(card), suit=suit_name(suit_of(cards[0])))


def ending(round: Round) -> SafeString:
    """A finished round: the card that won each trick, the score, and who calls next."""
    scene, board = scene_of(round), round.board
    result = settle(Standing(board.caller), board)
    sides = [
        (
            scene.side(team),
            joined(card_html(trick.winning_card) for trick in board.tricks if team_of(trick.winner) == team),
            result.taken[team],
        )
        for team in scene.teams
    ]
    return draw(
        "learn/parts/ending.html",
        cache=False,
        sides=sides,
        outcome=outcome_name(result.outcome, result.seven_in_a_row, board.rules),
        points=result.points,
        given_away=result.outcome is Outcome.FAILED_SWEEP,
        caller=scene.name(board.caller),
        next_caller=scene.name(result.standing.caller),
    )
