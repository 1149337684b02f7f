"""What the rules refuse, by cause."""


class RulesError(ValueError):
    """Anything the rules refuse. Its message names the cause."""


class Unreadable(RulesError):
    """Text or data that is not in the notation at all."""


class IllegalAction(RulesError):
    """A readable action that may not be made now."""


class InvalidRules(RulesError):
    """Options that are out of range, or that clash."""


class BadRecord(RulesError):
    """A match record that disagrees with itself or with the rules."""


def quoted(value: object) -> str:
    """Somebody's input, short enough to stand in a message."""
    text = repr(value)
    return text if len(text) <= 40 else text[:39] + "…"
