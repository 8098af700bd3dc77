from django.urls import path

from matches.chat import api

app_name = "chat"
urlpatterns = [path("api/v1/matches/<str:match_id>/chat/", api.Messages.as_view(), name="messages")]
