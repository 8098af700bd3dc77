from django.urls import path

from matches.analysis import api
from matches.analysis.pages import trying

app_name = "analysis"
urlpatterns = [
    path("puzzle/", trying.puzzle, name="puzzle"),
    path("puzzle/move/", trying.puzzle_move, name="puzzle_move"),
    path("m/<slug:match_id>/again/", trying.again, name="again"),
    path("m/<slug:match_id>/again/move/", trying.again_move, name="again_move"),
    path("uploads/<slug:upload_id>/again/", trying.again, name="upload_again"),
    path("uploads/<slug:upload_id>/again/move/", trying.again_move, name="upload_again_move"),
    path("api/v1/matches/<str:match_id>/analysis/", api.Analysis.as_view(), name="api"),
    path("api/v1/uploads/<slug:upload_id>/analysis/", api.Analysis.as_view(), name="upload_api"),
]
