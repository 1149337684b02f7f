from django.contrib.auth.hashers import PBKDF2PasswordHasher


class QuickHasher(PBKDF2PasswordHasher):
    """The real algorithm without its deliberate slowness, so that a real server can check what a test stored."""

    iterations = 1

    def must_update(self, encoded):
        return False
