"""Dates and times on a page. `static/js/times.js` turns each into the reader's own zone."""

from datetime import date, datetime

from django.utils import dateformat, timezone
from django.utils.safestring import SafeString
from django.utils.translation import get_language
from persiantools.jdatetime import JalaliDate

from courtpiece_site.core.languages import PERSIAN

from .drawing import draw

_FORMATS = {"date": "j F Y T", "moment": "j F Y, H:i T", "day": "l j F, H:i T", "clock": "H:i T"}


def written(at: date, pattern: str) -> str:
    """By Django's `pattern`, but in Persian with the Solar Hijri date. For text that no browser will rewrite."""
    if get_language() == PERSIAN:
        day = JalaliDate.to_jalali(at.year, at.month, at.day)
        pattern = pattern.replace("j", str(day.day)).replace("F", day.strftime("%B", "fa")).replace("Y", str(day.year))
        pattern = pattern.replace(",", "،")
    return dateformat.format(at, pattern)


def in_figures(at: datetime) -> str:
    """For text that is stored, and so read in every language."""
    return dateformat.format(timezone.localtime(at), "Y-m-d H:i T")


def _in_site_zone(at: datetime, style: str) -> str:
    """With the zone's name, since the site's is seldom the reader's."""
    return written(timezone.localtime(at), _FORMATS[style])


def local_time(at: datetime, style: str = "moment") -> SafeString:
    return draw(
        "time.html", cache=False, at=at.isoformat(timespec="seconds"), style=style, text=_in_site_zone(at, style)
    )


def calendar_day(day: date) -> SafeString:
    """A day that is the same in every zone, in the reader's own calendar."""
    return draw("time.html", cache=False, at=day.isoformat(), style="calendar", text=written(day, "j F Y"))
