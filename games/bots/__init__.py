"""The computer players: a seat view in, an action out.

Nothing here imports Django, reads a clock or draws random numbers of its own. numba and numpy are
imported only once Master is asked for.
"""

from .appraisal import Appraisal, Prospect
from .budget import Budget
from .players import LEVELS, appraise, choose, impressions_after, load_master

__all__ = ["LEVELS", "Appraisal", "Budget", "Prospect", "appraise", "choose", "impressions_after", "load_master"]
