"""The computer players: a seat view in, an action out.

Nothing here imports Django, reads a clock or draws random numbers of its own.
"""

from .players import LEVELS, choose

__all__ = ["LEVELS", "choose"]
