from django.urls import path

from matches.clubhouse.pages import settings

app_name = "clubhouse"
urlpatterns = [
    path("club/", settings.edit, name="settings"),
    path("club/logo.png", settings.logo, name="logo"),
]
