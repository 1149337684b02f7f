from django import template

from games.display.times import local_time

register = template.Library()
register.filter(local_time)
