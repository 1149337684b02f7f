"""Ready-made phrases, which each reader sees in their own language."""

from django.utils.translation import gettext_lazy

PHRASES = {
    "clap": "👏",
    "laugh": "😄",
    "gasp": "😮",
    "tea": "☕",
    "hello": gettext_lazy("Salaam!"),
    "well_played": gettext_lazy("Shabash, partner!"),
    "wow": gettext_lazy("Wah, what a card!"),
    "sorry": gettext_lazy("Sorry, partner"),
    "hurry": gettext_lazy("Your turn, ji"),
    "moment": gettext_lazy("One minute"),
    "good_game": gettext_lazy("Good game"),
}
