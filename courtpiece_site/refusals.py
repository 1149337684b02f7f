"""How any layer says no to a person."""


class Refused(Exception):
    """A request that changes nothing. Its message, already translated, says why and what to do.

    Raised in a view it becomes a page with `status`; in a socket command, a notice to the sender.
    """

    status = 409


class Forbidden(Refused):
    status = 403


class TooFast(Refused):
    status = 429
