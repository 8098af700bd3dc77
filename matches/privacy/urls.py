from django.urls import path

from matches.privacy import pages

app_name = "privacy"
urlpatterns = [
    path("accounts/download/", pages.download, name="download"),
    path("accounts/delete/", pages.delete, name="delete"),
]
