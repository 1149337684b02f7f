from django import template

from courtpiece_site.core.languages import direction, language_tag

register = template.Library()
register.simple_tag(direction)
register.filter(language_tag)
