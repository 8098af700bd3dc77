from django.urls import path

from matches.ladder import api
from matches.ladder.pages import profile, results, table, waiting

app_name = "ladder"
urlpatterns = [
    path("ladder/", table.ladder, name="ladder"),
    path("ladder/rated/<str:match_id>/", results.rated_yet, name="rated_yet"),
    path("ladder/void/<str:match_id>/", results.void, name="void"),
    path("players/<str:username>/", profile.profile, name="profile"),
    path("queue/", waiting.page, name="queue"),
    path("queue/who/", waiting.who_waits, name="who_waits"),
    path("queue/join/", waiting.join, name="join"),
    path("queue/wait/", waiting.wait, name="wait"),
    path("queue/leave/", waiting.leave, name="leave"),
    path("queue/away/", waiting.step_away, name="step_away"),
    path("api/v1/ladder/", api.Ratings.as_view(), name="api_ladder"),
    path("api/v1/seasons/", api.Seasons.as_view(), name="api_seasons"),
    path("api/v1/queue/", api.Queue.as_view(), name="api_queue"),
]
