from django.urls import path

from matches.lessons import pages

app_name = "lessons"
urlpatterns = [
    path("learn/", pages.index, name="index"),
    path("learn/<slug:slug>/", pages.lesson, name="lesson"),
    path("learn/<slug:slug>/moves/", pages.moves, name="moves"),
]
