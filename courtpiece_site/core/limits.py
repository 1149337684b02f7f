"""Every rate limit, by name. Those by address leave room for a wedding on one Wi-Fi."""

import logging
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from ipaddress import ip_address, ip_network

from django.conf import settings
from django.http import HttpRequest
from django.utils.translation import gettext as _
from limits import parse
from limits.errors import StorageError
from limits.storage import Storage, storage_from_string
from limits.strategies import MovingWindowRateLimiter

from .circuit import TIMEOUT, RedisUnavailable, redis_circuit
from .refusals import TooFast

log = logging.getLogger(__name__)


@cache
def storage() -> Storage:
    store = storage_from_string(
        settings.REDIS_URL or "memory://", wrap_exceptions=True, socket_timeout=TIMEOUT, socket_connect_timeout=TIMEOUT
    )
    assert isinstance(store, Storage)
    return store


def forget_all() -> None:
    with suppress(RedisUnavailable), redis_circuit.guard(StorageError):
        storage().reset()


@dataclass(frozen=True)
class Limit:
    name: str
    rate: str

    def spend(self, who: object) -> None:
        """Count one use by `who`, or refuse."""
        self._apply(who, count=True)

    def check(self, who: object) -> None:
        """Refuse if `who` has no use left, without counting one."""
        self._apply(who, count=False)

    def clear(self, who: object) -> None:
        with suppress(RedisUnavailable), redis_circuit.guard(StorageError):
            MovingWindowRateLimiter(storage()).clear(parse(self.rate), self.name, str(who))

    def _apply(self, who: object, *, count: bool) -> None:
        limiter = MovingWindowRateLimiter(storage())
        try:
            with redis_circuit.guard(StorageError):
                allowed = (limiter.hit if count else limiter.test)(parse(self.rate), self.name, str(who))
        except RedisUnavailable:
            log.warning("The %s limit was not checked: Redis is unreachable.", self.name)
            return
        if not allowed:
            raise TooFast(_("That is too many in a short time. Wait a little, then try again."))


GUESTS_BY_ADDRESS = Limit("guests", "600 per hour")
ROOMS_BY_USER = Limit("rooms", "60 per hour")
WRONG_CODES_BY_ADDRESS = Limit("wrong-codes", "60 per 10 minutes")
PASSWORD_GUESSES_BY_USER = Limit("password-guesses", "10 per 5 minutes")
SIGN_IN_GUESSES_BY_ACCOUNT = Limit("sign-in-guesses", "8 per 5 minutes")
TEST_MAILS_BY_USER = Limit("test-mails", "10 per hour")
DOWNLOADS_BY_USER = Limit("downloads", "6 per hour")
QUEUE_JOINS_BY_USER = Limit("queue", "30 per minute")
REPORTS_BY_USER = Limit("reports", "10 per hour")
REPORTS_BY_ADDRESS = Limit("reports-by-address", "60 per hour")
REVIEWS_BY_ADDRESS = Limit("reviews", "60 per hour")
CHAT_BY_USER = Limit("chat", "5 per 10 seconds")
CLUBS_BY_USER = Limit("clubs", "10 per hour")
CLUB_CHANGES_BY_USER = Limit("club-changes", "300 per hour")
EXPORTS_BY_USER = Limit("ledger-exports", "30 per hour")
SCOREPADS_BY_USER = Limit("scorepads", "30 per hour")
SCOREPAD_TAPS_BY_USER = Limit("scorepad-taps", "600 per hour")
EVENTS_BY_USER = Limit("events", "10 per hour")
EVENT_CHANGES_BY_USER = Limit("event-changes", "1200 per hour")
EVENT_ENTRIES_BY_USER = Limit("event-entries", "60 per hour")
EVENT_RESULTS_BY_KEY = Limit("event-results", "60 per hour")
PUZZLE_CARDS_BY_USER = Limit("puzzle-cards", "120 per minute")
PERSONAL_LINKS_BY_USER = Limit("personal-links", "120 per hour")
LINK_USES_BY_USER = Limit("link-uses", "30 per hour")
FRIEND_REQUESTS_BY_USER = Limit("friend-requests", "40 per day")
FRIEND_CHANGES_BY_USER = Limit("friend-changes", "300 per hour")
INVITATIONS_BY_USER = Limit("invitations", "40 per hour")
CALLS_TO_PLAY_BY_USER = Limit("calls-to-play", "10 per day")
NIGHT_CHANGES_BY_CLUB = Limit("night-changes", "30 per day")
PUSH_CHANGES_BY_USER = Limit("push-changes", "120 per hour")
TEST_PUSHES_BY_USER = Limit("test-pushes", "10 per hour")
FEEDBACK_BY_ADDRESS = Limit("feedback", "10 per hour")
PHRASES_BY_ADDRESS = Limit("phrases", "60 per hour")


def address_of(request: HttpRequest) -> str:
    """The client's address; for IPv6 its /64, since one household has the whole of that."""
    address = str(request.META.get("REMOTE_ADDR", ""))
    try:
        parsed = ip_address(address)
    except ValueError:
        return address
    if parsed.version == 4:
        return address
    return str(parsed.ipv4_mapped or ip_network((parsed, 64), strict=False))
