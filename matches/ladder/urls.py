from django.urls import path

from matches.ladder import api
from matches.ladder.pages import ladder, last_sheet, profile, queue, results, staff

app_name = "ladder"
urlpatterns = [
    path("ladder/", ladder.ladder, name="ladder"),
    path("ladder/rated/<str:match_id>/", results.rated_yet, name="rated_yet"),
    path("m/<slug:match_id>/outcome/", last_sheet.outcome, name="outcome"),
    path("ladder/recomputing/", results.recomputing, name="recomputing"),
    path("ladder/void/<str:match_id>/", results.void, name="void"),
    path("club/ladders/", staff.ladders, name="manage"),
    path("club/ladders/<str:ladder_id>/", staff.change_ladder, name="change"),
    path("club/ladders/<str:ladder_id>/real-cards/", staff.take_real_cards, name="real_cards"),
    path("club/seasons/", staff.season, name="seasons"),
    path("club/seasons/<int:season_id>/", staff.season, name="season"),
    path("club/seasons/<int:season_id>/close/", staff.close_season, name="close_season"),
    path("players/<str:username>/", profile.profile, name="profile"),
    path("queue/", queue.page, name="queue"),
    path("queue/who/", queue.who_waits, name="who_waits"),
    path("queue/join/", queue.join, name="join"),
    path("queue/answer/", queue.answer, name="answer"),
    path("queue/wait/", queue.wait, name="wait"),
    path("queue/anyway/", queue.seat_anyway, name="anyway"),
    path("queue/leave/", queue.leave, name="leave"),
    path("queue/away/", queue.step_away, name="step_away"),
    path("api/v1/ladder/", api.Ratings.as_view(), name="api_ladder"),
    path("api/v1/ladders/", api.Ladders.as_view(), name="api_ladders"),
    path("api/v1/ladders/<str:ladder_id>/", api.OneLadder.as_view(), name="api_one_ladder"),
    path("api/v1/seasons/", api.Seasons.as_view(), name="api_seasons"),
    path("api/v1/queue/", api.Queue.as_view(), name="api_queue"),
    path("api/v1/queue/invitations/", api.Invitations.as_view(), name="api_invitations"),
    path("api/v1/queue/invitations/<str:username>/", api.Invitation.as_view(), name="api_invitation"),
]
