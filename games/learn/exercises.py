"""Every exercise, by the name under which a page asks for it."""

from django.utils.safestring import SafeString
from django.utils.translation import gettext_lazy as _

from games.display.wording import cached_by_wording

from .illustrations import DRAWING_TRUMPS, HAND, STRONG_DIAMONDS, WITH_CALLS
from .positions import Position
from .questions import Exercise, HowManyTrumps, WhatIsBest, WhatIsLegal, WhatToCall, WhoTakesThePile, WhoWins

NO_CLUBS = "AH 9H 7H 3H QS 8S 6S 2S KD JD 6D 5D 2D"

EXERCISES: dict[str, Exercise] = {
    "call": WhatToCall(
        Position(holds={0: "AS KC 9D 8D 5D"}),
        _("Diamonds. Three small trumps are worth more than a lone Ace, which will probably win anyway."),
    ),
    "call-tie": WhatToCall(
        Position(holds={0: "AC QC 8H 4H KS"}), _("Clubs. Of two suits equally long, call the one with higher cards.")
    ),
    "follow": WhatIsLegal(
        Position("call:H TD", caller=3, holds={0: HAND}), _("Diamonds were led and you hold some, so any diamond.")
    ),
    "highest": WhoWins(
        Position("call:H 9S QS AD 4S"),
        _("The Queen is the highest spade. The Ace of diamonds is neither the led suit nor a trump."),
    ),
    "void": WhatIsLegal(
        Position("call:H KC", caller=3, holds={0: NO_CLUBS}),
        _("You have no clubs, so any card will do. You may cut with a heart, but you do not have to."),
    ),
    "cut": WhoWins(Position("call:C AD KD 2C 5D"), _("Clubs are the rung, so even their 2 beats the Ace of diamonds.")),
    "overcut": WhoWins(
        Position("call:S KH 5S JS AH", caller=1), _("Two players cut, and the Jack is the higher trump.")
    ),
    "pile": WhoTakesThePile(
        Position("call:H 5S AS 3S 4S KS 6S 7S 8S", "double_sir"), _("Bulbul has won two tricks running.")
    ),
    "pile-partners": WhoTakesThePile(
        Position("call:H AS 2S 3S 4S 5D 6D AD 7D", "double_sir"),
        _("Nobody. You won one trick and Myna the next, but the same player must win both."),
    ),
    "pile-afresh": WhoTakesThePile(
        Position("call:H AS 2S 3S 4S KS 5S 6S 7S AC 2C 3C 4C", "double_sir"),
        _("Nobody. You took the pile with trick 2, so the count began afresh. A fourth win would take this one."),
    ),
    "pile-aces": WhoTakesThePile(
        Position("call:H 5C AC 3C 4C AD 6D 7D 8D", "double_sir_ace"),
        _("Nobody. Bulbul won both tricks with Aces."),
    ),
    "first-cut": WhoWins(
        Position("AS KS 3C 9D", "hidden_rung"),
        _("Myna was first to play off suit, so clubs became the rung at once. Koel's diamond came too late."),
    ),
    "thrown-early": WhoWins(
        Position("seal:9C KS QC 2S open 4C", "band_rung", caller=1),
        _("You opened, and cut with the 4. Myna's Queen was thrown before the opening, so it is no trump."),
    ),
    "opened": WhatIsLegal(
        Position("seal:4S KC 3C 5C open", "band_rung", caller=1, holds={0: NO_CLUBS}),
        _("You have opened and found spades, and you hold some. So you must play a spade."),
    ),
    "naras": WhoWins(
        Position("call:naras 7D AD 4D 2C", "hokm", options=WITH_CALLS),
        _("The 4 is the lowest diamond. The 2 of clubs does not follow suit, so it cannot win."),
    ),
    "tak-naras": WhoWins(
        Position("call:taknaras 3S 2S KS AS", "hokm", options=WITH_CALLS),
        _("In tak naras the Ace is best, and the 2 only second."),
    ),
    "partner-safe": WhatIsBest(
        Position("call:H 3C AC 5C", caller=1, holds={0: NO_CLUBS}),
        _("Myna's Ace has already won. Keep your trumps, and throw a 2."),
        best="2S 2D",
    ),
    "count": HowManyTrumps(
        DRAWING_TRUMPS,
        _("Three. Of the thirteen, seven have fallen and you hold three."),
        so_far=_("Everyone followed your Ace of hearts. This is the second trick."),
    ),
    "strong": WhatIsBest(
        Position("call:H 4D 6D", caller=2, holds={0: STRONG_DIAMONDS}),
        _("The Queen. It wins as surely as the Ace, and tells Myna that you have more above it."),
        best="QD",
    ),
    "smallest": WhatIsBest(
        Position("call:H AS 5S", caller=2, holds={0: HAND}),
        _("The 2 of spades. Myna is winning, so save the Queen."),
        best="2S",
    ),
    "renege": WhatIsLegal(
        Position("call:H AC", caller=3, holds={0: HAND}),
        _("Only a club. Cutting that Ace while you still hold one would be reneging."),
    ),
}


@cached_by_wording(128)
def draw_exercise(name: str) -> SafeString:
    return EXERCISES[name].draw(name)
