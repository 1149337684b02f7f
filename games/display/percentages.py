"""Rounding a percentage for a reader."""

from decimal import ROUND_HALF_UP, Decimal


def rounded(percentage: float, places: int = 0) -> Decimal:
    """A half goes up, as it does in a template's `floatformat`. Python's own `round` would make 62 of 62.5."""
    return Decimal(str(round(percentage, 6))).quantize(Decimal(10) ** -places, ROUND_HALF_UP)


def percent(part: float, whole: float = 1) -> int:
    return int(rounded(100 * part / whole))
