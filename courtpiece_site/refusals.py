"""The earlier home of the errors that `editing` and `begin_match` raise, kept for programs that catch them."""

from .core.refusals import Forbidden, Refused, TooFast

__all__ = ["Forbidden", "Refused", "TooFast"]
