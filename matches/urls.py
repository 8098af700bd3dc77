from django.urls import path, re_path
from django.views.decorators.cache import cache_page
from django.views.generic import TemplateView
from drf_spectacular.views import SpectacularJSONAPIView

from matches.api import arranging, error_replies, play, tables

app_name = "matches"
MATCH = "api/v1/matches/<str:match_id>/"
urlpatterns = [
    path("api/v1/matches/", tables.Matches.as_view()),
    path(MATCH, play.MatchState.as_view(), name="state"),
    path(MATCH + "join/", tables.Join.as_view(), name="join"),
    path(MATCH + "leave/", tables.Leave.as_view(), name="leave"),
    path(MATCH + "table/", arranging.Table.as_view(), name="table"),
    path(MATCH + "seat/", arranging.ChangeSeat.as_view(), name="seat"),
    path(MATCH + "shuffle/", arranging.Shuffle.as_view(), name="shuffle"),
    path(MATCH + "start/", arranging.Start.as_view(), name="start"),
    path(MATCH + "entropy/", tables.Entropy.as_view(), name="entropy"),
    path(MATCH + "commands/", play.Commands.as_view(), name="commands"),
    path(MATCH + "events/", play.Events.as_view(), name="events"),
    path(MATCH + "rounds/", play.Rounds.as_view(), name="rounds"),
    # Every visit to the API page asks for it, and it is slow to generate.
    path("api/v1/schema/", cache_page(60)(SpectacularJSONAPIView.as_view()), name="schema"),
    path("api/v1/docs/", TemplateView.as_view(template_name="api/docs.html"), name="api_docs"),
    # Last of all the site's routes.
    re_path("^api/", error_replies.no_such_route),
]
