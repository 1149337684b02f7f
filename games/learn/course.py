"""The lessons, in order. Where the rules pages have a position or a sentence for the purpose, it is theirs."""

from dataclasses import dataclass, replace

from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from .exercises import EXERCISES, NO_CLUBS
from .illustrations import DRAWING_TRUMPS, ENDINGS, HAND, ILLUSTRATIONS
from .positions import READER, Position
from .questions import PointsNeeded, WhatIsLegal, WhatToCall, WhoCallsNext
from .steps import Step, Task


@dataclass(frozen=True)
class Lesson:
    slug: str
    title: StrOrPromise
    steps: tuple[Step, ...] = ()
    """None for the last lesson, which is a whole round."""

    @property
    def url(self) -> str:
        return reverse("lesson", args=[self.slug, 1]) if self.steps else reverse("first_round")


def _opening_of(position: Position, actions: int) -> Position:
    """The same deal, after only so many actions."""
    hands = {seat: " ".join(position.dealt[seat]) for seat in range(4)}
    return replace(position, actions=" ".join(position.actions.split()[:actions]), holds=hands)


_FOLLOW = (
    Step(
        Task(
            Position("call:H", holds={0: HAND}),
            _("Everyone played one card. That is a trick, and the best of the four wins it."),
            best="KD",
            asks=_("Play the King of diamonds."),
        ),
        _(
            "The suits are ♠ spades, ♥ hearts, ♦ diamonds and ♣ clubs. "
            "A is the Ace, K the King, Q the Queen, J the Jack."
        ),
    ),
    Step(
        WhatIsLegal(Position("call:H", holds={0: HAND}), _("Whoever wins a trick leads to the next.")),
        _("You and Myna, opposite, are a team. To play first is to lead, and you may lead any card."),
    ),
    Step(EXERCISES["follow"], _("Everyone must play a card of the suit that was led, if they have one.")),
    Step(
        Task(
            Position("call:H JS 9S 4S", caller=1, holds={0: HAND}),
            _("The Queen is the only spade of yours that beats the Jack."),
            best="QS",
            asks=_("Win this trick."),
        ),
        _("The highest of the led suit wins: the Ace, then King, Queen, Jack, and 10 down to 2."),
    ),
    Step(EXERCISES["highest"], _("Trumps come in the next lesson. None was played here.")),
)
_CUT = (
    Step(
        Task(
            Position("call:H 5C 3C AC", caller=1, holds={0: NO_CLUBS}),
            _("Hearts are the rung, so any heart beats that Ace. The smallest is enough."),
            best="AH 9H 7H 3H",
            asks=_("Win this trick."),
        ),
        _("One suit is the rung, or trump: see the top corner. With none of the led suit, you may cut with a trump."),
    ),
    Step(EXERCISES["cut"]),
    Step(
        Task(
            Position("call:H 5C KC 8H", caller=1, holds={0: NO_CLUBS}),
            _("Koel cut with the 8, so it takes the 9 or the Ace."),
            best="AH 9H",
            asks=_("Win this trick."),
        ),
        _("A higher trump overcuts. Any other suit loses, however high."),
    ),
    Step(EXERCISES["overcut"]),
)
_CALL = (
    Step(
        WhatToCall(Position(holds={0: "KH JH 7H 4H QS"}), _("Hearts: you hold four of them.")),
        _("The caller sees five cards, and names one suit as the rung. Your longest suit is usually best."),
    ),
    Step(
        EXERCISES["call"],
        _("Call your longest suit, and all the better with high cards. Three out of five is a sound call."),
    ),
    Step(EXERCISES["call-tie"]),
)
_WIN = (
    Step(
        Task(
            _opening_of(ENDINGS["court"], 25),
            _("Seven tricks, and none for them: a Court, which scores more."),
            best="AC JS",
            asks=_("Your team has six. Lead a card that should win the seventh."),
        ),
        _(
            "Partners count their tricks together. The first team to seven wins the round, and the"
            " cards left over are not played."
        ),
    ),
    Step(
        Task(
            Position(
                "call:S AS 2S 3S 4S KS 5S 6S 7S QS 8S 9S TS AH 2H 3H 4H KH 5H 6H 7H AD 2D 3D 4D KC 3C 4C",
                caller=1,
                holds={0: "AC 2C"},
            ),
            _("One trick is enough to stop a Court."),
            best="AC",
            asks=_("They have six. Stop the Court."),
        ),
        _("When the opponents near seven, stop saving your winners and play them."),
    ),
    Step(
        PointsNeeded(ENDINGS["court"], _("Your Court scored 2, so 3 more points will win the match.")),
        _("A round scores 1 point and a Court 2. The first team to 5 wins the match. You began with a Court."),
    ),
    Step(
        WhoCallsNext(ENDINGS["court"], _("You called and your team won, so you call again.")),
        _("The caller keeps the call for as long as their team wins. You called this round."),
    ),
    Step(
        WhoCallsNext(
            replace(ENDINGS["goon-court"], caller=READER),
            _("You called and your team lost, so the call passes to Bulbul, on your right."),
        ),
        _("When the callers lose, the call passes to the player on the caller's right. You called this round."),
    ),
)
_PARTNER = (
    Step(
        EXERCISES["smallest"],
        _("Myna, opposite, is your partner. When your partner is winning, play your smallest card."),
    ),
    Step(EXERCISES["partner-safe"], _("Never overtake a partner whose card is safe.")),
    Step(
        EXERCISES["strong"],
        _("If you are strong in your partner's suit, win with a middle card, such as the Queen or Jack."),
    ),
)
_VOIDS = (
    Step(
        Task(
            Position("call:H AD 2D 3C 4D", holds={0: "AD 5D 7H 4H QS 8S 6S 2S JC 9C 7C 5C 2C", 2: "2H 6H"}),
            _("A diamond. Myna threw a club on your Ace, so Myna has none and can cut."),
            best="5D",
            asks=_("What would you lead?"),
        ),
        _("Remember who fails to follow a suit. Lead one that your partner can cut and your opponents still hold."),
    ),
    Step(
        Task(
            Position("call:H AS 2D 3S 4S", holds={0: "AS KS QS AC 7H 4H 3H 8D 6D 5D 9C 7C 2C"}),
            _("The Ace of clubs. Bulbul has no spades, and could cut your King."),
            best="AC",
            asks=_("Which of your winners is safer to lead?"),
        ),
        _("Notice when an opponent runs out, too."),
    ),
)
_COUNT = (
    Step(
        Task(
            _opening_of(DRAWING_TRUMPS, 1),
            _("Everyone followed, so four trumps have gone."),
            best="AH KH",
            asks=_("What would you lead?"),
        ),
        _(
            "With several trumps and the top one, lead them. Each lead can pull two from your "
            "opponents, who then have fewer with which to cut."
        ),
    ),
    Step(
        Task(
            _opening_of(DRAWING_TRUMPS, 5),
            _("With the Ace gone, the King is the highest trump."),
            best="KH",
            asks=_("Lead the trump that cannot lose."),
        ),
        _("Once a high card has been played, the next one down takes its place."),
    ),
    Step(EXERCISES["count"], _("There are thirteen trumps. Start with your own, and add each one that falls.")),
)
_PILE = (
    Step(
        Task(
            Position("call:H AS 2S 3S 4S", "double_sir", holds={0: "AS KS 9H 6H 3H 8D 6D 5D 2D 9C 7C 4C 2C"}),
            _("Two running: the pile is yours, and counts as two tricks."),
            best="KS",
            asks=_("You won the last trick. Win this one too, and the pile is yours."),
        ),
        _("In Double Sir tricks stay in the middle, until one player wins two running."),
    ),
    Step(EXERCISES["pile-partners"]),
    Step(EXERCISES["pile"]),
    Step(
        EXERCISES["pile-afresh"],
        _("After a pickup the count starts afresh: a third win begins a new pile, and a fourth takes it."),
    ),
)
_NAMED = replace(ILLUSTRATIONS["call"].position, holds={0: "AS QS 4S KH QH 7H AD JD TD 5D KC JC TC"})
_NAMES = (
    Step(Task.by_name(_NAMED, "AS"), _("At the table spades are hukam, and the Ace is the ikka.")),
    Step(Task.by_name(_NAMED, "KH"), _("Hearts are paan. The King is the badshah, and the Queen the begum.")),
    Step(Task.by_name(_NAMED, "JD"), _("Diamonds are eent, and the Jack is the gola.")),
    Step(Task.by_name(_NAMED, "TC"), _("Clubs are chirya, and the 10 is the dahla.")),
    Step(Task.by_name(_NAMED, "QS")),
)

FIRST_ROUND = Lesson("round", _("Your first round"))
LESSONS = {
    lesson.slug: lesson
    for lesson in (
        Lesson("follow", _("Following suit"), _FOLLOW),
        Lesson("cut", _("Cutting and overcutting"), _CUT),
        Lesson("call", _("Calling the rung"), _CALL),
        Lesson("win", _("Winning the round and the match"), _WIN),
        Lesson("partner", _("Trust your partner"), _PARTNER),
        Lesson("voids", _("Notice who runs out"), _VOIDS),
        Lesson("count", _("Counting the rung"), _COUNT),
        Lesson("pile", _("Two running take the pile"), _PILE),
        Lesson("names", _("Card names"), _NAMES),
        FIRST_ROUND,
    )
}
