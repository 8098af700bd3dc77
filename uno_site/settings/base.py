"""Django itself: apps, middleware, database, templates and static files."""

import os
from pathlib import Path
from typing import Any

from psycopg.conninfo import conninfo_to_dict

from uno_site.launcher import addresses, places

BASE_DIR = Path(__file__).resolve().parent.parent.parent
# The wheel carries the templates inside this package; a checkout has them at its top.
TEMPLATES_DIR = BASE_DIR / ("uno_site/templates" if (BASE_DIR / "uno_site/templates").is_dir() else "templates")
UNO_DATA_DIR = places.data_dir()
SECRET_KEY = os.environ.get("UNO_SECRET_KEY") or places.secret_key(UNO_DATA_DIR)
DEBUG = os.environ.get("UNO_DEBUG", "off").lower() == "on"
ROOT_URLCONF = "uno_site.urls"
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
TIME_ZONE = "UTC"

INSTALLED_APPS = [
    "uno_site",
    "matches",
    "matches.club",
    "matches.accounts",
    "matches.blocks",
    "matches.outbox",
    "matches.tables",
    "matches.chat",
    "matches.jobs",
    "matches.lessons",
    "matches.replays",
    "matches.ladder",
    "matches.analysis",
    "matches.people",
    "matches.scorepads",
    "matches.tournaments",
    "matches.clubhouse",
    "matches.notifications",
    "matches.privacy",
    "matches.moderation",
    "matches.door",
    "matches.demo",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django.contrib.postgres",
    "allauth",
    "allauth.account",
    "allauth.socialaccount",
    "axes",
    "csp",
    "django_htmx",
    "rest_framework",
    "drf_spectacular",
    "drf_spectacular_sidecar",
]

# Each app's part in a user's download and deletion, under its key in the download.
UNO_PERSONAL_DATA = {
    app: f"matches.{app}.personal_data"
    for app in (
        "blocks",
        "moderation",
        "outbox",
        "tables",
        "chat",
        "replays",
        "ladder",
        "analysis",
        "people",
        "scorepads",
        "tournaments",
        "clubhouse",
    )
}
# Each app's part in `rebuild`. Later ones read what earlier ones wrote.
UNO_REBUILDING = [
    "matches.rebuilding",
    "matches.scorepads.rebuilding",
    "matches.ladder.rebuilding",
    "matches.tournaments.rebuilding",
]
# Each app's part in merging two people of the roster.
UNO_MERGING = ["matches.tournaments.merging", "matches.scorepads.merging"]
# For each kind of event that keeps scorepads, the module that says who may write in them.
UNO_SCOREPAD_EVENTS = {"tournament": "matches.tournaments.scorepads"}
# Each app's part in voiding a scorepad.
UNO_SCOREPAD_VOIDING = ["matches.ladder.services.voiding"]

MIDDLEWARE = [
    "uno_site.middleware.monitoring",
    "django.middleware.security.SecurityMiddleware",
    "uno_site.content_policy.Middleware",
    "django.middleware.gzip.GZipMiddleware",
    "uno_site.static_files.Middleware",
    "uno_site.sent_forms.act_once",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "matches.club.middleware.ClubLocale",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "matches.accounts.open_tabs.middleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "matches.door.middleware.door",  # Before the parts, which answer from a cache.
    "matches.live.parts.middleware",
    "matches.common.middleware.RefusalPages",
    "allauth.account.middleware.AccountMiddleware",
    "axes.middleware.AxesMiddleware",
]

TEMPLATES: list[dict[str, Any]] = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [TEMPLATES_DIR],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.template.context_processors.i18n",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ]
        },
    }
]

if DEBUG:  # Templates are read afresh for each page.
    TEMPLATES[0]["APP_DIRS"] = False
    TEMPLATES[0]["OPTIONS"]["loaders"] = [
        "django.template.loaders.filesystem.Loader",
        "django.template.loaders.app_directories.Loader",
    ]
    CACHES = {
        "default": {"BACKEND": "django.core.cache.backends.locmem.LocMemCache"},
        "template_fragments": {"BACKEND": "django.core.cache.backends.dummy.DummyCache"},
    }

# A web process's threads for requests.
UNO_PAGE_THREADS, UNO_URGENT_THREADS = 12, 6

REDIS_URL = addresses.redis(os.environ.get("REDIS_URL", ""))
DATABASE_CONNINFO = places.conninfo()
_options: dict[str, Any] = conninfo_to_dict(DATABASE_CONNINFO)
DATABASES: dict[str, dict[str, Any]] = {
    "default": {
        "ENGINE": "django.db.backends.postgresql",
        **{key.upper(): _options.pop(key, "") for key in ("host", "port", "user", "password")},
        "NAME": _options.pop("dbname"),
        "OPTIONS": _options,
        "CONN_HEALTH_CHECKS": True,
    }
}
if os.environ.get("UNO_COMMAND") == "web":
    # Sockets have five threads besides. A short `reconnect_timeout` keeps the pool from backing off for minutes
    # after an outage.
    _most = UNO_PAGE_THREADS + UNO_URGENT_THREADS + 5
    _options["pool"] = {"min_size": 2, "max_size": _most, "timeout": 15, "reconnect_timeout": 1}
    DATABASES["default"] |= {"ENGINE": "uno_site.pooled", "CONN_HEALTH_CHECKS": False}
elif os.environ.get("UNO_COMMAND") == "worker":
    DATABASES["default"]["CONN_MAX_AGE"] = None

STATIC_URL = "/static/"
STORAGES = {"staticfiles": {"BACKEND": "uno_site.static_files.Storage"}}
# Files are served from the apps that hold them, so there is nothing to collect.
WHITENOISE_USE_FINDERS = True
