"""The pieces from which a rules page is written. An unknown name is an error, not a blank."""

from django import template
from django.template import RequestContext
from django.utils.safestring import SafeString

from games.display.drawing import draw
from games.learn import illustrations, pictures
from games.learn.exercises import draw_exercise
from games.learn.pages import PAGES
from games.learn.terms import TERMS

register = template.Library()
register.simple_tag(illustrations.draw_toss, name="toss")
register.simple_tag(illustrations.draw_deal, name="deal")


@register.simple_tag(takes_context=True)
def illustration(context: RequestContext, name: str) -> SafeString:
    return illustrations.draw_illustration(name, context.request.GET.get(name, ""))


@register.simple_tag
def ending(name: str) -> SafeString:
    return pictures.ending(illustrations.ENDINGS[name].round)


@register.simple_tag
def exercise(name: str) -> SafeString:
    return draw_exercise(name)


@register.simple_tag
def terms(slugs: str) -> SafeString:
    """Links to the glossary: {% terms "caller trump" %}"""
    return draw("learn/parts/terms.html", cache=False, terms=[TERMS[slug] for slug in slugs.split()])


@register.simple_tag
def see(slug: str) -> SafeString:
    return draw("learn/parts/see.html", cache=False, page=PAGES[slug])
