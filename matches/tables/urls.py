from django.urls import path

from matches.tables.pages import against_bots, arranging, home, new, nickname, rematch, waiting_room

app_name = "tables"
urlpatterns = [
    path("", home.home, name="home"),
    path("tables/", home.lists, name="lists"),
    path("play-bots/", against_bots.play, name="quick"),
    path("new/", new.new, name="new"),
    path("new/preview/", new.preview, name="preview"),
    path("new/forget-preset/", new.forget_preset, name="forget_preset"),
    path("nickname/", nickname.change, name="nickname"),
    path("m/<slug:match_id>/", waiting_room.table, name="table"),
    path("m/<slug:match_id>/seats/", waiting_room.seats, name="seats"),
    path("m/<slug:match_id>/seats/<int:seat_id>/remove/", waiting_room.remove, name="remove"),
    path("m/<slug:match_id>/chat/", waiting_room.room_chat, name="chat"),
    path("m/<slug:match_id>/join/", waiting_room.join, name="join"),
    path("m/<slug:match_id>/leave/", waiting_room.leave, name="leave"),
    path("m/<slug:match_id>/bots/", waiting_room.add_bot, name="add_bot"),
    path("m/<slug:match_id>/public/", arranging.set_public, name="set_public"),
    path("m/<slug:match_id>/rules/", arranging.rules, name="rules"),
    path("m/<slug:match_id>/seat/", arranging.change_seat, name="change_seat"),
    path("m/<slug:match_id>/shuffle/", arranging.shuffle, name="shuffle"),
    path("m/<slug:match_id>/start/", waiting_room.start, name="start"),
    path("m/<slug:match_id>/rematch/", rematch.rematch, name="rematch"),
]
