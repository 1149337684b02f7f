"""The earlier home of `Setup`, kept for programs that import it from here."""

from games.room_base.setup import Setup

__all__ = ["Setup"]
