"""Settings, read from the environment. docs/deploying.md lists the variables."""

from typing import Any
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo

import django_stubs_ext
import environ
from csp.constants import NONE, SELF
from django.core.exceptions import ImproperlyConfigured
from django.utils.functional import lazy

from .config import environment as env
from .config import paths
from .core.circuit import TIMEOUT as REDIS_TIMEOUT
from .postgresql.connection import TimedConnection

# Lets annotations such as ModelForm[User] stand at run time.
django_stubs_ext.monkeypatch()

DATABASE_URL = env.server_url("DATABASE_URL", "postgres://user:password@host/name")
REDIS_URL = env.server_url("REDIS_URL", "redis://host/0")
PRODUCTION = bool(DATABASE_URL and REDIS_URL)
DEBUG = environ.Env.parse_value(env.text("COURTPIECE_DEBUG"), bool)

# Addresses

PUBLIC_URL = env.text("COURTPIECE_PUBLIC_URL").strip().rstrip("/")
_public = urlsplit(PUBLIC_URL)
if PUBLIC_URL and (_public.scheme not in ("http", "https") or not _public.hostname or _public.path):
    raise ImproperlyConfigured("COURTPIECE_PUBLIC_URL must look like https://cards.example.org, with no path.")
# Where other devices on the network reach this server; `serve` fills it in.
NETWORK_URL = ""

CONFIGURED_HOSTS = env.items(env.text("COURTPIECE_ALLOWED_HOSTS"))
CONFIGURED_HOSTS += [_public.hostname] if _public.hostname else []
ALLOWED_HOSTS = [*CONFIGURED_HOSTS, "localhost", "127.0.0.1", "[::1]"]
CSRF_TRUSTED_ORIGINS = [PUBLIC_URL] if PUBLIC_URL else []
TRUSTED_PROXIES: list[str] = env.read("COURTPIECE_TRUSTED_PROXIES", [], env.networks, "IP addresses or networks")

SECRET_KEY = env.text("COURTPIECE_SECRET_KEY")
_generated_key = lazy(paths.stored_secret_key, str)()
if PRODUCTION and not (SECRET_KEY and CONFIGURED_HOSTS):
    raise ImproperlyConfigured(
        "with DATABASE_URL and REDIS_URL, also set COURTPIECE_SECRET_KEY (50 random characters) "
        "and COURTPIECE_PUBLIC_URL or COURTPIECE_ALLOWED_HOSTS."
    )
if SECRET_KEY.startswith("$") and not PRODUCTION:
    # A site that was given such a key may have signed its guests' sessions with the generated one.
    SECRET_KEY_FALLBACKS = [_generated_key]
SECRET_KEY = SECRET_KEY or _generated_key

# The application

INSTALLED_APPS = [
    # First, so that its createsuperuser is the one found.
    "courtpiece_site",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "accounts",
    "games",
    "games.moderation.apps.StaffConfig",
    "allauth",
    "allauth.account",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "courtpiece_site.serving.middleware.whole_files",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "courtpiece_site.serving.languages.Languages",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "courtpiece_site.serving.middleware.Refusals",
    "accounts.renewal.RenewCookies",
    "accounts.personal_links.ReplacedLinks",
    "accounts.bans.Bans",
]
ROOT_URLCONF = "courtpiece_site.urls"
ASGI_APPLICATION = "courtpiece_site.asgi.application"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [paths.ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": [
                "django.templatetags.i18n",
                "django.templatetags.static",
                "games.templatetags.cards",
                "games.templatetags.languages",
                "games.templatetags.modes",
                "games.templatetags.times",
            ],
            "context_processors": [
                "django.template.context_processors.request",
                "django.template.context_processors.i18n",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "accounts.move_links.for_pages",
                "accounts.personal_links.for_pages",
                "courtpiece_site.serving.languages.for_pages",
                "games.notices.showing.for_pages",
                "games.operations.details.for_pages",
            ],
        },
    }
]
STATIC_URL = f"/static/{paths.static_digest()}/"
STATICFILES_DIRS = [paths.ASSETS / "static"]
WHITENOISE_USE_FINDERS = True
WHITENOISE_MAX_AGE = 0 if DEBUG else 365 * 24 * 3600

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("ur", "اردو"), ("ur-latn", "Roman Urdu"), ("hi", "हिन्दी"), ("fa", "فارسی")]
LANGUAGE_COOKIE_AGE = 400 * 24 * 3600
LANGUAGE_COOKIE_SAMESITE = "Lax"
LOCALE_PATHS = [paths.PACKAGE / "locale"]
TIME_ZONE = env.read("COURTPIECE_TIME_ZONE", "UTC", lambda name: ZoneInfo(name).key, "a zone such as Asia/Karachi")

# Scales the pauses of play: the computer's thinking, a trick's rest, the toss. Clocks are not scaled.
PACE = env.number("COURTPIECE_PACE", 1.0)

# Master's time for a move.
THINK_MS = env.number("COURTPIECE_THINK_MS", 150)
# Otherwise a worker loads Master, and its 100 MB, when a table first wants it.
MASTER_AT_START = environ.Env.parse_value(env.text("COURTPIECE_MASTER_AT_START") or "1", bool)
MAX_TABLES = env.number("COURTPIECE_MAX_TABLES", 1000 if PRODUCTION else 200)
REVIEWS_AT_ONCE = env.number("COURTPIECE_REVIEWS_AT_ONCE", 1)

# People and safety

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"} for name in ("MinimumLength", "CommonPassword")
]
# Each feature's answers about what it keeps for a person. They are called in this order, which is the order of locks:
# a user, the ranked queue, a club, a scorepad, a room, and then a rating or a day of deals.
USER_DATA = (
    "accounts.account_data.AccountData",
    "games.ranked.user_data.RankedData",
    "games.clubs.user_data.ClubData",
    "games.events.user_data.EventData",
    "games.scorepad.user_data.ScorepadData",
    "games.room_base.user_data.RoomData",
    "games.daily.user_data.DailyData",
    "games.history.user_data.MatchData",
    "games.practice.user_data.PracticeData",
    "games.learn.user_data.LessonData",
    "games.puzzles.user_data.PuzzleData",
    "games.chat.user_data.ChatData",
    "games.friends.user_data.FriendData",
    "games.notices.user_data.NoticeData",
    "games.moderation.user_data.ModerationData",
)
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "home"
ACCOUNT_ADAPTER = "accounts.adapter.Adapter"
ACCOUNT_FORMS = {"signup": "accounts.allauth_forms.SignupForm", "login": "accounts.allauth_forms.LoginForm"}
ACCOUNT_LOGIN_METHODS = {"username", "email"}
ACCOUNT_SIGNUP_FIELDS = ["username*", "password1*", "email"]
ACCOUNT_EMAIL_VERIFICATION = "none"
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False
ACCOUNT_EMAIL_SUBJECT_PREFIX = ""
ACCOUNT_SESSION_REMEMBER = True
ACCOUNT_LOGIN_ON_PASSWORD_RESET = True
# Those by address leave room for a wedding on one Wi-Fi.
ACCOUNT_RATE_LIMITS = {
    "signup": "60/m/ip,300/h/ip",
    "login": "120/m/ip",
    "login_failed": "60/m/ip",
    "reset_password": "20/m/ip,5/h/key",
    "change_password": "10/m/user",
}

_mail = env.mail_settings("COURTPIECE_EMAIL_URL")
MAIL_IS_CONFIGURED = bool(_mail)
vars().update(_mail)
DEFAULT_FROM_EMAIL = env.text("COURTPIECE_EMAIL_FROM", f"Court Piece <noreply@{_public.hostname or 'localhost'}>")
EMAIL_TIMEOUT = 10

# A browser says where its notifications go, so only these hosts are ever sent to. A leading dot takes in subdomains.
PUSH_HOSTS = env.items(env.text("COURTPIECE_PUSH_HOSTS")) or [
    "fcm.googleapis.com",
    "android.googleapis.com",
    "jmt17.google.com",
    "updates.push.services.mozilla.com",
    ".notify.windows.com",
    ".push.apple.com",
]
PUSH_TRANSPORT = env.text("COURTPIECE_PUSH_TRANSPORT", "requests.adapters.HTTPAdapter")

# A guest has nothing but this cookie.
SESSION_COOKIE_AGE = 400 * 24 * 3600
SESSION_COOKIE_NAME = "courtpiece_session"
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = _public.scheme == "https"
CSRF_FAILURE_VIEW = "courtpiece_site.core.errors.stale_form"
DATA_UPLOAD_MAX_MEMORY_SIZE = 64 * 1024
# Browsers ignore this header over plain HTTP, and complain of it.
SECURE_CROSS_ORIGIN_OPENER_POLICY = "same-origin" if SESSION_COOKIE_SECURE else None
if SESSION_COOKIE_SECURE:
    # Only a trusted proxy can tell us that a request came by HTTPS; without one, this would loop.
    SECURE_SSL_REDIRECT = bool(TRUSTED_PROXIES)
    SECURE_REDIRECT_EXEMPT = ["^healthz$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    SECURE_HSTS_INCLUDE_SUBDOMAINS = True
    # Joining browsers' preload lists is hard to undo, so it is left to the owner of the domain.
    SILENCED_SYSTEM_CHECKS = ["security.W021"]
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "object-src": [NONE],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
    }
}

# Data

DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
_database: dict[str, Any]
if DATABASE_URL:
    if urlsplit(DATABASE_URL).scheme not in ("postgres", "postgresql"):
        raise ImproperlyConfigured("DATABASE_URL must begin with postgres://, or be left unset for SQLite.")
    _database = environ.Env.db_url_config(DATABASE_URL) | {"ENGINE": "courtpiece_site.postgresql"}
    # With a long `reconnect_timeout` the pool backs off, and goes on waiting for minutes after PostgreSQL is back.
    _database.setdefault("OPTIONS", {})["pool"] = {"min_size": 2, "max_size": 12, "timeout": 5, "reconnect_timeout": 1}
    _database["OPTIONS"]["pool"]["connection_class"] = TimedConnection
    # PostgreSQL then plans a frequent statement once. Behind PgBouncer the next server would not know it.
    if not _database.get("DISABLE_SERVER_SIDE_CURSORS"):
        _database["OPTIONS"] |= {"server_side_binding": True, "prepare_threshold": 5}
else:
    _database = {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": paths.data_folder() / "courtpiece.sqlite3",
        "CONN_MAX_AGE": None,
        # Every transaction takes the write lock at once, which stands in for PostgreSQL's row locks.
        "OPTIONS": {
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=NORMAL",
        },
    }
    # Celery would otherwise open the file again for each task, and SQLite reads the whole schema every time.
    CELERY_DB_REUSE_MAX = 1000
DATABASES = {"default": _database}

# Sockets and tasks

CHANNEL_LAYERS: dict[str, dict[str, Any]]
# allauth counts its rate limits in the default cache. Master keeps its next moves in the other.
CACHES: dict[str, dict[str, Any]]
CELERY_BROKER_TRANSPORT_OPTIONS: dict[str, float]
_cache: dict[str, Any]
if REDIS_URL:
    # Redis's pub/sub ignores the database number, so two sites on one server need their own prefixes.
    _prefix = "courtpiece" + urlsplit(REDIS_URL).path.strip("/")
    # Longer than other waits on Redis, since these are timed on Daphne's loop, which may itself be behind.
    _layer_timeouts = {"socket_connect_timeout": 2 * REDIS_TIMEOUT, "socket_timeout": 2 * REDIS_TIMEOUT}
    CHANNEL_LAYERS = {
        "default": {
            "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
            "CONFIG": {"hosts": [{"address": REDIS_URL, **_layer_timeouts}], "prefix": _prefix},
        }
    }
    _timeouts = {"socket_connect_timeout": REDIS_TIMEOUT, "socket_timeout": REDIS_TIMEOUT}
    _cache = {"BACKEND": "django.core.cache.backends.redis.RedisCache", "LOCATION": REDIS_URL, "OPTIONS": _timeouts}
    CACHES = {"default": _cache, "choices": _cache}
    CELERY_BROKER_URL = REDIS_URL
    # The sweeper makes up for a lost task, so Redis need not keep a copy of each until it is done.
    CELERY_BROKER_TRANSPORT_OPTIONS = {**_timeouts, "max_retries": 0, "ack_emulation": False}
else:
    CHANNEL_LAYERS = {"default": {"BACKEND": "courtpiece_site.core.layers.LocalLayer"}}
    # A full cache drops its oldest entries, and Django's usual 300 would let a flood of sign-ins clear the limits.
    _cache = {"BACKEND": "django.core.cache.backends.locmem.LocMemCache"}
    CACHES = {
        "default": _cache | {"LOCATION": "default", "OPTIONS": {"MAX_ENTRIES": 50_000}},
        "choices": _cache | {"LOCATION": "choices", "OPTIONS": {"MAX_ENTRIES": 2_000}},
    }
    CELERY_BROKER_URL = "memory://localhost/"
    CELERY_BROKER_TRANSPORT_OPTIONS = {"polling_interval": 0.01}
    # On this transport a worker that has reached its prefetch limit stalls for up to two seconds.
    CELERY_WORKER_PREFETCH_MULTIPLIER = 0

# Prefork workers close the connection pool after every task.
CELERY_WORKER_POOL = "threads"
# Two more than live turns need: for a review, and for notifications. A worker serves both queues unless given --queues.
CELERY_WORKER_CONCURRENCY = 6
CELERY_TASK_QUEUES: dict[str, dict[str, str]] = {name: {"routing_key": name} for name in ("celery", "reviews")}
CELERY_TASK_ROUTES = {name: {"queue": "reviews"} for name in ("games.review", "games.make_day")}
CELERY_WORKER_TIMER_PRECISION = 0.05
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_TASK_IGNORE_RESULT = True
# A task that cannot be queued is left to the sweeper.
CELERY_TASK_PUBLISH_RETRY = False
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_BEAT_SCHEDULER = "courtpiece_site.serving.beat:Scheduler"
CELERY_BEAT_SCHEDULE = {"sweep": {"task": "games.sweep", "schedule": 1.0, "options": {"expires": 3}}}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
    "filters": {"hide_secrets": {"()": "courtpiece_site.config.logs.HideSecrets"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain", "filters": ["hide_secrets"]}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "ERROR"},
        "games": {"level": "INFO"},
        # It notes each late sweep that it drops.
        "celery.worker": {"level": "ERROR"},
    },
}
