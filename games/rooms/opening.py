"""The earlier home of `open_room`, kept for programs that import it from here."""

from games.room_base.opening import open_room

__all__ = ["open_room"]
