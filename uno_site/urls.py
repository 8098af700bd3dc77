from django.contrib import admin
from django.urls import include, path

APPS = [
    "matches.accounts",
    "matches.tables",
    "matches.chat",
    "matches.replays",
    "matches.ladder",
    "matches.tournaments",
]

urlpatterns = [
    path("admin/", admin.site.urls),
    path("", include("uno_site.translations.urls")),
    *(path("", include(f"{app}.urls")) for app in APPS),
    path("", include("matches.urls")),
]

handler500 = "uno_site.notices.server_error"
