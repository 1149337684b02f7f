import logging
import re

# Whoever has one of these links can take an account, a guest's seats or a partner's place.
_SECRET_LINK = re.compile(r"(/accounts/password/reset/key/|/accounts/move/|/iam/|/ranked/with/)[^\s/]+")


class HideSecrets(logging.Filter):
    def filter(self, record: logging.LogRecord) -> bool:
        # A request that Django turned away is worth a line, not a traceback.
        if record.name.startswith("django.security"):
            record.exc_info = None
        record.msg, record.args = _SECRET_LINK.sub(r"\1...", record.getMessage()), None
        return True
