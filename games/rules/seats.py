"""Seats 0 to 3 in order of play. Even seats are team 0, odd seats team 1."""

SEATS = (0, 1, 2, 3)


def team_of(seat: int) -> int:
    return seat % 2


def partner_of(seat: int) -> int:
    return (seat + 2) % 4


def right_of(seat: int) -> int:
    """The next to play: play is anticlockwise."""
    return (seat + 1) % 4


def left_of(seat: int) -> int:
    return (seat + 3) % 4
