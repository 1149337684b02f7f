"""What the `bot` and `arena` commands need to behave well in a shell."""

import os
import sys
from argparse import ArgumentTypeError
from collections.abc import Iterator
from contextlib import contextmanager

# The statuses that a shell gives to a program killed by SIGINT and by SIGPIPE.
INTERRUPTED = 130
PIPE_CLOSED = 141


def positive(text: str) -> int:
    if not (text.isdecimal() and int(text) > 0):
        raise ArgumentTypeError(f"must be a whole number of 1 or more, not {text!r}")
    return int(text)


@contextmanager
def quiet_exit() -> Iterator[None]:
    """Stop without a traceback on Ctrl-C, or when the reader of the output has gone."""
    try:
        yield
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
    except OSError as error:
        # Python flushes the output again as it exits, and would complain of the same failure.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(PIPE_CLOSED if isinstance(error, BrokenPipeError) else f"courtpiece: {error.strerror}")
