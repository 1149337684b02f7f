"""Ready-made phrases, which each reader sees in their own language."""

from django.utils.translation import gettext_lazy

PHRASES = {
    "clap": "👏",
    "laugh": "😄",
    "gasp": "😮",
    "smug": "😎",
    "tea": "☕",
    "hello": gettext_lazy("Salaam!"),
    "well_played": gettext_lazy("Shabash, partner!"),
    "wow": gettext_lazy("Wah, what a card!"),
    "sorry": gettext_lazy("Sorry, partner"),
    "hurry": gettext_lazy("Your turn, ji"),
    "moment": gettext_lazy("One minute"),
    "good_game": gettext_lazy("Good game"),
    "taunt": gettext_lazy("Is that all you have?"),
    "sweets": gettext_lazy("Kot! Who is buying the sweets?"),
    "shuffle": gettext_lazy("Keep shuffling, you are good at it"),
    "revenge": gettext_lazy("We will get you back for that"),
}
AFTER_A_COURT = {"sweets", "shuffle", "revenge"}
"""Offered, ahead of the others, while a Court is on the scoreboard."""
