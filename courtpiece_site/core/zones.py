"""Time zones, as browsers and people name them."""

from functools import cache
from zoneinfo import available_timezones

# Browsers still report these zones under their cities' former names.
_RENAMED = {"Asia/Calcutta": "Asia/Kolkata", "Asia/Katmandu": "Asia/Kathmandu", "Europe/Kiev": "Europe/Kyiv"}
_AREAS = ("Africa/", "America/", "Asia/", "Atlantic/", "Australia/", "Europe/", "Indian/", "Pacific/")


@cache
def all_zones() -> tuple[str, ...]:
    cities = (zone for zone in available_timezones() if zone.startswith(_AREAS) and zone not in _RENAMED)
    return (*sorted(cities), "UTC")


@cache
def _zones_by_city() -> dict[str, str]:
    """A few zones have two names that end in the same city. The longer is kept."""
    return {city_of(zone): zone for zone in sorted(all_zones(), key=len)}


def known_zone(reported: str) -> str:
    """Empty if it is no zone."""
    zone = _RENAMED.get(reported, reported)
    return _zones_by_city()[city_of(zone)] if zone in all_zones() else ""


def city_of(zone: str) -> str:
    return zone.rpartition("/")[2].replace("_", " ")


def zone_choices() -> list[tuple[str, str]]:
    """For a form, by city."""
    return [(zone, city) for city, zone in sorted(_zones_by_city().items())]
