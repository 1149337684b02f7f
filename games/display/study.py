"""The table for a lesson or a puzzle: no room and no socket, and one answer to each tap. See `table/study.html`."""

from collections.abc import Sequence

from games.rules import SEATS, SeatView

from .cards import card_html
from .commentary import announcement
from .drawing import joined
from .scene import Player, Scene
from .table import draw_table


def scene_of(view: SeatView, *, may_act: bool = False, all_hands: tuple[tuple[str, ...], ...] = ()) -> Scene:
    """The same birds sit in the same places, whichever seat is the reader's."""
    you = view.seat or 0
    players = tuple(Player.computer((seat - you) % 4, "") for seat in SEATS)
    in_play = not view.board.ending
    return Scene(players=players, you=you, view=view, may_act=may_act, in_play=in_play, all_hands=all_hands)


def study_context(scenes: Sequence[Scene]) -> dict[str, object]:
    """The page shows the last scene. Its script first shows the others in turn, each as the parts that differ."""
    drawn, scene = [draw_table(each) for each in scenes], scenes[-1]
    frames = [
        {
            "parts": [(name, html) for name, html in parts.items() if name != "names" and before.get(name) != html],
            "rests": not each.view.board.cards,
        }
        for each, before, parts in zip(scenes, [{}, *drawn], drawn[:-1], strict=False)
    ]
    seats = [(scene.bottom + place) % 4 for place in SEATS]
    return {
        "parts": drawn[-1],
        "frames": frames,
        "said": " ".join(map(announcement, scenes)),
        "mine": bool(scene.legal),
        "calling": scene.view.board.calling,
        "columns": [scene.name(seat) for seat in seats],
        "tricks": [
            [
                card_html(card, joined(("led" * (seat == trick.leader), "won" * (seat == trick.winner)), " "))
                for seat, card in sorted(trick.plays, key=lambda play: seats.index(play[0]))
            ]
            for trick in scene.view.board.tricks
        ],
    }
