"""What a web process changes in Python and its libraries, so as to hold more tables."""

import gc
import sys


def tune() -> None:
    """Call once everything is imported."""
    # Modules never become garbage, and walking them all would stall every table for a tenth of a second.
    gc.freeze()
    gc.set_threshold(10_000)

    # For each frame Autobahn colours a debug line that nobody logs, which is a fifth of the event loop's work.
    for name in ("autobahn.websocket.protocol", "autobahn.twisted.websocket"):
        if module := sys.modules.get(name):
            vars(module).update(hltype=_uncoloured, hlval=_uncoloured)


def _uncoloured(value: object, *_style: object, **_named_style: object) -> object:
    return value
