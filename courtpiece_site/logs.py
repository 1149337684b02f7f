import logging


class Brief(logging.Filter):
    """A request that Django turned away is worth a line, not a traceback."""

    def filter(self, record: logging.LogRecord) -> bool:
        if record.name.startswith("django.security"):
            record.exc_info = None
        return True
