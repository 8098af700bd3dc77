from django.urls import path

from matches.tables.views import home, new, room

app_name = "tables"
urlpatterns = [
    path("", home.home, name="home"),
    path("tables/", home.lists, name="lists"),
    path("play-bots/", home.quick, name="quick"),
    path("new/", new.new, name="new"),
    path("new/preview/", new.preview, name="preview"),
    path("new/forget-preset/", new.forget_preset, name="forget_preset"),
    path("m/<slug:match_id>/", room.table, name="table"),
    path("m/<slug:match_id>/seats/", room.seats, name="seats"),
    path("m/<slug:match_id>/seats/<int:seat_id>/remove/", room.remove, name="remove"),
    path("m/<slug:match_id>/join/", room.join, name="join"),
    path("m/<slug:match_id>/leave/", room.leave, name="leave"),
    path("m/<slug:match_id>/bots/", room.add_bot, name="add_bot"),
    path("m/<slug:match_id>/start/", room.start, name="start"),
    path("m/<slug:match_id>/rematch/", room.rematch, name="rematch"),
]
