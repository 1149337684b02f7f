"""How long a search may go on. The caller owns the clock."""

from collections.abc import Callable
from dataclasses import dataclass

DEFAULT_SAMPLES = 1024
MOST_SAMPLES = 16_384
"""More deals than this change nothing, however much time is left."""


@dataclass(frozen=True, slots=True)
class Budget:
    """The search stops at whichever limit comes first, and sooner if the choice is clear."""

    samples: int | None = None
    """How many deals of the unseen cards to try. With only this limit, a seed fixes the answer."""
    expired: Callable[[], bool] | None = None
    """Asked between batches of a few milliseconds. One small batch is always searched."""

    @property
    def most_samples(self) -> int:
        if self.samples is not None:
            return self.samples
        return MOST_SAMPLES if self.expired else DEFAULT_SAMPLES
