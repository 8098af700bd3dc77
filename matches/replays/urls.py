from django.urls import path

from matches.replays import api
from matches.replays.pages import download, history, result, upload, viewer

app_name = "replays"
MATCH = "api/v1/matches/<str:match_id>/"
UPLOAD = "api/v1/uploads/<slug:upload_id>/"
urlpatterns = [
    path("players/<str:username>/matches/", history.history, name="history"),
    path("m/<slug:match_id>/result/", result.result, name="match"),
    path("m/<slug:match_id>/share/", result.share, name="share"),
    path("m/<slug:match_id>/replay/", viewer.viewer, name="viewer"),
    path("m/<slug:match_id>/branch/", viewer.branch, name="branch"),
    path("m/<slug:match_id>/export/", download.download, {"kind": "export"}, name="export_page"),
    path("m/<slug:match_id>/transcript/", download.download, {"kind": "transcript"}, name="transcript_page"),
    path("uno-verify.pyz", download.verifier, name="verifier"),
    path("uploads/", upload.upload, name="upload"),
    path("uploads/<slug:upload_id>/", result.result, name="upload_match"),
    path("uploads/<slug:upload_id>/replay/", viewer.viewer, name="upload_viewer"),
    path("uploads/<slug:upload_id>/checking/", upload.checking, name="upload_checking"),
    path(
        "uploads/<slug:upload_id>/transcript/", download.download, {"kind": "transcript"}, name="upload_transcript_page"
    ),
    path("uploads/<slug:upload_id>/remove/", upload.remove, name="upload_remove"),
    path("api/v1/players/<str:username>/matches/", api.History.as_view(), name="api_history"),
    path(MATCH + "export/", api.Export.as_view(), name="export"),
    path(MATCH + "transcript/", api.Transcript.as_view(), name="transcript"),
    path(MATCH + "frames/", api.Frames.as_view(), name="frames"),
    path(MATCH + "advice/", api.Advice.as_view(), name="advice"),
    path(MATCH + "review/", api.Review.as_view(), name="review"),
    path(MATCH + "branch/", api.Branch.as_view(), name="api_branch"),
    path(MATCH + "share/", api.Share.as_view(), name="api_share"),
    path("api/v1/uploads/", api.Uploads.as_view(), name="api_uploads"),
    path(UPLOAD + "transcript/", api.Transcript.as_view(), name="upload_transcript"),
    path(UPLOAD + "frames/", api.Frames.as_view(), name="upload_frames"),
    path(UPLOAD + "advice/", api.Advice.as_view(), name="upload_advice"),
    path(UPLOAD + "review/", api.Review.as_view(), name="upload_review"),
]
