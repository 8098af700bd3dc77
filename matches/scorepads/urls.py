from django.urls import path

from matches.scorepads import api
from matches.scorepads.pages import lists, new, pad

app_name = "scorepads"
API = "api/v1/scorepads/"
urlpatterns = [
    path("scorepads/", lists.own, name="own"),
    path("scorepads/new/", new.page, name="new"),
    path("scorepads/new/players/", new.suggestions, name="suggestions"),
    path("scorepads/new/rating/", new.rating_note, name="rating_note"),
    path("scorepads/<str:pad_id>/", pad.page, name="pad"),
    path("scorepads/<str:pad_id>/act/", pad.act, name="act"),
    path(API, api.Scorepads.as_view(), name="api_scorepads"),
    path(API + "<str:pad_id>/", api.OneScorepad.as_view(), name="api_pad"),
    path(API + "<str:pad_id>/rounds/", api.Rounds.as_view(), name="api_rounds"),
    path(API + "<str:pad_id>/corrections/", api.Corrections.as_view(), name="api_corrections"),
    path(API + "<str:pad_id>/join/", api.Join.as_view(), name="api_join"),
    path(API + "<str:pad_id>/confirm/", api.Confirm.as_view(), name="api_confirm"),
    path(API + "<str:pad_id>/dispute/", api.Dispute.as_view(), name="api_dispute"),
    path(API + "<str:pad_id>/orders/", api.Orders.as_view(), name="api_orders"),
]
