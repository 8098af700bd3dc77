from django.urls import path

from matches.people.pages import claiming, staff

app_name = "people"
urlpatterns = [
    path("roster/", staff.roster, name="roster"),
    path("roster/<int:id>/", staff.person, name="person"),
    path("roster/<int:id>/merge/", staff.merge, name="merge"),
    path("roster/claims/<int:id>/", staff.answer, name="answer"),
    path("roster/claim/", claiming.find, name="find"),
    path("roster/<int:id>/claim/", claiming.ask, name="ask"),
]
