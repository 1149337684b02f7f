from django import template

from games.display.times import calendar_day, local_time

register = template.Library()
register.filter(local_time)
register.filter(calendar_day)
