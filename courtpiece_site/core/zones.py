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


def known_zone(reported: str) -> str:
    """Empty if it is no zone."""
    zone = _RENAMED.get(reported, reported)
    return zone if zone in all_zones() else ""


def city_of(zone: str) -> str:
    return zone.rpartition("/")[2].replace("_", " ")


def zone_choices() -> list[tuple[str, str]]:
    """For a form, by city."""
    return sorted(((zone, city_of(zone)) for zone in all_zones()), key=lambda choice: choice[1])
