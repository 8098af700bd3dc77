from django.contrib import admin
from django.urls import include, path
from django.utils.functional import lazy
from django.views.generic import RedirectView

from matches.accounts.pages.signing_in import Logout
from matches.accounts.urls import callbacks
from matches.club import copy

admin.site.site_header = admin.site.site_title = lazy(lambda: copy.last_read().name, str)()

APPS = [
    "accounts",
    "tables",
    "chat",
    "lessons",
    "replays",
    "ladder",
    "analysis",
    "people",
    "scorepads",
    "tournaments",
    "clubhouse",
    "notifications",
    "privacy",
    "moderation",
]

urlpatterns = [
    # The admin's own versions of these two would leave the user's sockets open.
    path("admin/logout/", Logout.as_view()),
    path("admin/password_change/", RedirectView.as_view(pattern_name="accounts:password")),
    path("admin/", admin.site.urls),
    *callbacks,
    path("", include("uno_site.translations.urls")),
    *(path("", include(f"matches.{app}.urls")) for app in APPS),
    path("", include("matches.urls")),
]

handler500 = "uno_site.notices.server_error"
