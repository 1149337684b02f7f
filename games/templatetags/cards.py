from django import template
from django.utils.safestring import SafeString

from games.display import cards
from games.display.drawing import draw, joined
from games.rules import parse_cards

register = template.Library()


@register.simple_tag
def show_cards(notation: str) -> SafeString:
    """{% show_cards "AS KH" %}"""
    return joined(cards.card_html(card) for card in parse_cards(notation))


@register.simple_tag
def suit(letter: str) -> SafeString:
    return cards.suit_html(letter)


@register.simple_tag
def icon(name: str) -> SafeString:
    return draw("icon.html", name=name)


@register.simple_tag
def avatar(name: str) -> SafeString:
    return draw("avatar.html", name=name)
