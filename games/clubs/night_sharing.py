"""A club night away from the site: as a message for a chat group, and as a file for a calendar."""

from datetime import datetime
from zoneinfo import ZoneInfo

from django.utils import timezone
from django.utils.translation import gettext as _

from courtpiece_site.core.zones import city_of
from games.display.times import written
from games.models import Night, NightPlan

from . import membership
from .nights import LASTS, NightNow

MOST_ZONES = 8


def message(tonight: NightNow) -> str:
    heading = _("Rung night at %(club)s!") % {"club": f"\u2068{tonight.night.club.name}\u2069"}
    return "\n".join([heading, *_times_of(tonight.night), tonight.tally, _("Say if you are coming:")])


def called_off_message(night: Night) -> str:
    heading = _("Rung night at %(club)s is called off.") % {"club": f"\u2068{night.club.name}\u2069"}
    return "\n".join([heading, *_times_of(night), ""])


def _times_of(night: Night) -> list[str]:
    """One line for each clock that the members have, the club's own first."""
    zones = membership.members(night.club).exclude(zone="").values_list("zone", flat=True)
    cities: dict[str, list[str]] = {}
    for zone in dict.fromkeys([night.club.plan.zone, *zones]):
        when = written(night.starts_at.astimezone(ZoneInfo(zone)), "l j F, H:i")
        cities.setdefault(when, []).append(city_of(zone))
    return [f"{when} · {', '.join(names[:3])}" for when, names in cities.items()][:MOST_ZONES]


def calendar(plan: NightPlan, url: str) -> bytes:
    """The time is given on the club's own clocks, so that a calendar follows that zone's changes."""
    # Imported here, since most processes never need it.
    from icalendar import Calendar, Event

    zone, file = ZoneInfo(plan.zone), Calendar()
    file.add("prodid", "-//Court Piece//Club night//EN")
    file.add("version", "2.0")

    def event(starts_at: datetime) -> Event:
        made = Event()
        made.add("uid", f"club-night-{plan.club_id}-{plan.pk}")
        made.add("sequence", plan.changes)
        made.add("dtstamp", timezone.now())
        made.add("dtstart", starts_at.astimezone(zone) if starts_at.tzinfo != zone else starts_at)
        made.add("duration", LASTS)
        made.add("summary", _("Rung night at %(club)s!") % {"club": plan.club.name})
        made.add("url", url)
        file.add_component(made)
        return made

    nights = list(Night.objects.filter(club=plan.club_id, planned_at__gte=plan.start_on(plan.first_day)))
    if plan.weekly:
        series = event(datetime.combine(plan.first_day, plan.time, zone))
        series.add("rrule", {"freq": "weekly"})
        for night in nights:
            if night.called_off:
                series.add("exdate", night.planned_at.astimezone(zone))
            elif night.starts_at != night.planned_at:
                event(night.starts_at).add("recurrence-id", night.planned_at.astimezone(zone))
    else:
        only = event(nights[-1].starts_at if nights else plan.start_on(plan.first_day))
        only.add("status", "CANCELLED" if nights and nights[-1].called_off else "CONFIRMED")
    year = plan.first_day.year
    file.add_missing_timezones(plan.first_day.replace(year - 1, 1, 1), plan.first_day.replace(year + 10, 1, 1))
    return bytes(file.to_ical())
