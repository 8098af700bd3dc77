from django.urls import path

from matches.clubhouse.pages import appearance, challenges, installing, parts, settings

app_name = "clubhouse"
urlpatterns = [
    path("club/", settings.edit, name="settings"),
    path("club/logo.png", settings.logo, name="logo"),
    path("club/icon-<slug:name>.png", installing.icon, name="icon"),
    path("site.webmanifest", installing.manifest, name="manifest"),
    path("home/news/", parts.shared_news, name="news"),
    path("home/tables/", parts.at_home, {"name": "tables"}, name="tables"),
    path("home/challenges/", parts.at_home, {"name": "challenges"}, name="challenges"),
    path("home/online/", parts.at_home, {"name": "online"}, name="online"),
    path("calls/", parts.own_calls, name="calls"),
    path("m/<slug:match_id>/asked/", parts.asked_to_table, name="asked"),
    path("challenge/", challenges.new, name="challenge"),
    path("challenge/<int:pk>/accept/", challenges.accept, name="accept"),
    path("challenge/<int:pk>/decline/", challenges.decline, name="decline"),
    path("accounts/appearance/", appearance.edit, name="appearance"),
    path("accounts/presence/", appearance.hide, name="hide"),
]
