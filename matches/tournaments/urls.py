from django.urls import include, path

from matches.tournaments.api import importing as import_api
from matches.tournaments.api import series as series_api
from matches.tournaments.api import views as api
from matches.tournaments.pages import desk, downloads, entrants, importing, players, public, real_cards, series, setup

app_name = "tournaments"

pages = [
    path("", public.tournament, name="tournament"),
    path("standings/", public.standings, name="standings"),
    path("standings.<slug:kind>", downloads.standings, name="download"),
    path("calendar.ics", downloads.date, name="calendar"),
    path("repeat/", setup.repeat, name="repeat"),
    path("rehearsal/", setup.rehearsal, name="rehearsal"),
    path("players/<int:entrant_id>/", public.entrant, name="entrant"),
    path("rounds/", public.tables, name="tables"),
    path("rounds/<int:number>/", public.tables, name="round"),
    path("rounds/<int:number>/tables/<int:table>/scorepad/", real_cards.scorepad, name="scorepad"),
    path("bracket/", public.bracket, name="bracket"),
    path("projector/", public.projector, name="projector"),
    path("me/", players.me, name="me"),
    path("register/", players.register, name="register"),
    path("partner/", players.partner, name="partner"),
    path("check-in/", players.attend, {"leaving": False}, name="check_in"),
    path("withdraw/", players.attend, {"leaving": True}, name="withdraw"),
    path("organise/", desk.desk, name="organise"),
    path("organise/order/", desk.order, name="order"),
    path("organise/rounds/<int:number>/tables/<int:table>/", desk.table, name="manage_table"),
    path("organise/rounds/<int:number>/slips/", real_cards.slips, name="slips"),
    path("organise/rounds/<int:number>/results/", real_cards.results, name="results"),
    path("organise/record/", desk.record, name="record"),
    path("organise/settings/", setup.settings, name="settings"),
    path("organise/entrants/", entrants.entrants, name="entrants"),
    path("organise/entrants/<int:entrant_id>/", entrants.entrant, name="manage_entrant"),
    path("organise/import/", importing.import_list, name="import"),
    path("organise/cards/", entrants.cards, name="cards"),
]
routes = [
    path("", api.TournamentList.as_view()),
    path("<int:id>/", api.TournamentDetail.as_view(), name="api_tournament"),
    path("<int:id>/repeat/", api.Repeat.as_view()),
    path("<int:id>/entrants/", api.Entrants.as_view()),
    path("<int:id>/entrants/import/", import_api.Import.as_view()),
    path("<int:id>/rounds/", api.Rounds.as_view(), name="api_rounds"),
    path("<int:id>/rounds/<int:number>/", api.RoundDetail.as_view(), name="api_round"),
    path("<int:id>/rounds/<int:number>/start/", api.Start.as_view()),
    path("<int:id>/orders/", api.Orders.as_view()),
    path("<int:id>/standings/", api.Standings.as_view(), name="api_standings"),
]
series_pages = [
    path("new/", series.settings, name="new_series"),
    path("<int:id>/", series.table, name="series"),
    path("<int:id>/players/<int:user_id>/", series.player, name="series_player"),
    path("<int:id>/standings.<slug:kind>", downloads.series_standings, name="series_download"),
    path("<int:id>/calendar.ics", downloads.series_dates, name="series_calendar"),
    path("<int:id>/settings/", series.settings, name="series_settings"),
    path("<int:id>/tournaments/<int:tournament_id>/", series.choose, name="series_choose"),
]
series_routes = [
    path("", series_api.SeriesList.as_view()),
    path("<int:id>/", series_api.SeriesDetail.as_view()),
    path("<int:id>/standings/", series_api.SeriesStandings.as_view()),
]
urlpatterns = [
    path("tournaments/", public.tournaments, name="list"),
    path("tournaments/calendar.ics", downloads.all_dates, name="all_dates"),
    path("tournaments/new/", setup.new, name="new"),
    path("tournaments/card/<slug:key>/", players.private_link, name="private_link"),
    path("tournaments/strip/<slug:match_id>/", players.strip, name="strip"),
    path("tournaments/<int:id>/", include(pages)),
    path("api/v1/tournaments/", include(routes)),
    path("series/", include(series_pages)),
    path("api/v1/series/", include(series_routes)),
]
