from django.urls import path

from matches.moderation import api
from matches.moderation.pages import members, staff

app_name = "moderation"
STAFF = "club/moderation/"
urlpatterns = [
    path("m/<str:match_id>/report/", members.report_at_table, name="report_at_table"),
    path("players/<str:username>/report/", members.report_player, name="report_player"),
    path("players/<str:username>/block/", members.block, name="block"),
    path("players/<str:username>/unblock/", members.unblock, name="unblock"),
    path("accounts/blocked/", members.blocked, name="blocked"),
    path(STAFF, staff.queue, name="queue"),
    path(STAFF + "reports/<int:pk>/", staff.report, name="report"),
    path(STAFF + "players/<str:username>/", staff.player, name="player"),
    path(STAFF + "record/", staff.whole_record, name="record"),
    path(STAFF + "matches/", staff.matches, name="matches"),
    path(STAFF + "matches/<str:match_id>/", staff.match, name="match"),
    path("api/v1/matches/<str:match_id>/orders/", api.Orders.as_view(), name="api_orders"),
]
