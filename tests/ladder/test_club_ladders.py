"""Ladders that staff publish."""

import random
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest
from django.core.management import call_command
from django.db import connection
from django.urls import reverse

from engine import read_rules
from engine.bots.table import play_match
from matches.common.errors import Refused
from matches.ladder.models import Rating, Ticket
from matches.ladder.services import publishing, queue, seasons, voiding
from matches.ladder.services.rating import rate_waiting
from matches.models import ClubLadder, Match, Seat
from matches.service import access, ladders, lobby, results, roster
from matches.tournaments.services import entries, planning, rounds
from tests.fixtures.tables import api, move, outcome, refusal, rules
from tests.ladder.results import finished, numbers, players, rating

LUNCH = {"target": 200, "seven_zero": True}
HOSTILE = '<img src=x> "&" %(name)s'


@pytest.fixture
def two(db):
    return players("ann", "bob")


@pytest.fixture
def staff(db):
    return players("sam", is_staff=True)[0]


@pytest.fixture
def lunch(db):
    return publishing.publish("Lunch", rules(**LUNCH))


def table(users, rated=True, **options):
    match = lobby.create(users[0], 2, rules(**LUNCH | options), rated=rated)
    lobby.join(match, users[1])
    return match


def win(match):
    move(match, 1, "resign")
    results.record(match.id)
    rate_waiting()
    match.refresh_from_db()
    return match


def test_a_match_opened_by_api_counts_for_a_ladder_published_by_api(staff, two):
    published = api(staff).post("/api/v1/ladders/", {"name": "Lunch", "rules": {"preset": "party", **LUNCH}})
    ladder = published.json()["id"]
    asked = {"seats": 2, "rated": True, "hints": False, "rules": LUNCH | {"turn_seconds": 90}}
    match = api(two[0]).post("/api/v1/matches/", asked).json()["id"]
    joined = api(two[1]).post(f"/api/v1/matches/{match}/join/", {}).json()["table"]
    win(Match.objects.get(pk=match))
    rows = api().get(f"/api/v1/ladder/?ladder={ladder}&provisional=true").json()["results"]
    assert (published.status_code, joined["ladder"], joined["preset"]) == (201, ladder, None)
    assert [(row["username"], row["rating"]) for row in rows] == [("ann", 1509), ("bob", 1491)]
    assert not api().get("/api/v1/ladder/?provisional=true").json()["results"]
    assert [each["id"] for each in api().get("/api/v1/ladders/").json()["results"]] == ["party", "classic", ladder]


@pytest.mark.parametrize("change", [{"rated": False}, {"target": 201}, {"twins": False}])
def test_other_rules_and_friendly_matches_do_not_count(lunch, two, change):
    assert table(two, **change).ladder == ""


def test_bot_accounts_have_its_twin(lunch):
    bots = players("r2", "d2", is_bot=True)
    win(table(bots))
    assert rating(bots[0], f"{lunch.key}-bots").rating == 1509


@pytest.mark.parametrize("scoring", ["collect", "penalty", "zero_sum"])
@pytest.mark.parametrize("played_out", [True, False])
def test_a_match_counts_once_it_reaches_the_ladders_own_target(two, scoring, played_out):
    ladder = publishing.publish("Short", rules(target=60, scoring=scoring))
    _, state = play_match(["basic", "basic"], rules(target=60, scoring=scoring), random.Random(1))
    match = finished(*two, ladder=ladder.key, target=60)
    for number, total in enumerate(state.totals):
        Seat.objects.filter(match=match, number=number).update(total=total if played_out else max(-59, min(total, 59)))
    rate_waiting()
    assert Rating.objects.exists() == played_out


def test_a_ladder_stored_before_an_option_was_added_still_takes_its_matches(lunch, two):
    del lunch.rules["hand_size"]
    lunch.save()
    assert (table(two).ladder, table(two, hand_size=5).ladder) == (lunch.key, "")
    assert refusal(publishing.publish, "Again", rules(**LUNCH)).code == "ladder_exists"


@pytest.mark.parametrize(
    ("body", "answer"),
    [
        ({"name": "Other", "rules": LUNCH | {"turn_seconds": 5}}, (409, "ladder_exists")),
        ({"name": "Other", "rules": {"preset": "classic"}}, (409, "ladder_exists")),
        ({"name": " ＬＵＮＣＨ\u200b", "rules": {"target": 1}}, (409, "name_taken")),
        ({"name": "party", "rules": {"target": 1}}, (409, "name_taken")),
        *(({"name": name, "rules": {"target": 1}}, (400, "invalid")) for name in ("", "\u202e", "a\x07", "x" * 61, [])),
        *(({"name": "Other", "rules": bad}, (400, "invalid")) for bad in ({"target": 0}, {"nope": 1}, "party", None)),
        ({"name": "Other"}, (400, "invalid")),
    ],
)
def test_a_ladder_needs_rules_and_a_name_of_its_own(lunch, staff, body, answer):
    assert outcome(api(staff).post("/api/v1/ladders/", body)) == answer
    assert ClubLadder.objects.count() == 1


def test_staff_who_publish_at_once_make_one_ladder(transactional_db):
    def publish(number):
        with suppress(Refused):
            publishing.publish(f"Lunch {number}", rules(**LUNCH))
        connection.close()

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(publish, range(4)))
    assert ClubLadder.objects.count() == 1


def test_only_so_many_are_offered_at_once(lunch, monkeypatch):
    monkeypatch.setattr(publishing, "MOST_OFFERED", 1)
    assert refusal(publishing.publish, "Tea", rules(target=1)).code == "too_many_ladders"
    publishing.retire(lunch)
    publishing.publish("Tea", rules(target=1))
    assert refusal(publishing.bring_back, lunch).code == "too_many_ladders"


def test_the_queue_seats_a_ladders_players_under_its_rules_and_clock(two):
    ladder = publishing.publish("Lunch", rules(**LUNCH, turn_seconds=15))
    queue.join(players("cat")[0], "party", 2)
    for _ in range(3):
        told = [api(user).post("/api/v1/queue/", {"ladder": ladder.key}).json()["match"] for user in two]
        queue.seat_tables()
    match = Match.objects.get()
    for user in two:
        lobby.add_entropy(match, user, "ab")
    assert (told, match.ladder, match.rules) == ([match.pk] * 2, ladder.key, ladder.rules)


def test_retiring_lets_a_running_match_count_but_no_later_one(lunch, two, client):
    running, waiting = table(two), lobby.create(two[0], 2, rules(**LUNCH), rated=True)
    publishing.retire(lunch)
    client.force_login(two[0])
    assert "The ladder “Lunch” is retired." in client.get(waiting.get_absolute_url()).text
    lobby.join(waiting, two[1])
    again = lobby.rematch(win(running), two[0])
    lobby.rematch(running, two[1])
    again.refresh_from_db()
    assert (rating(two[0], lunch.key).rating, waiting.ladder, again.head, again.ladder) == (1509, "", 1, "")
    assert "1509" in client.get(f"/ladder/?ladder={lunch.key}").text
    assert all(lunch.key not in client.get(page).text for page in ("/queue/", "/new/"))


def test_a_rematch_counts_for_the_same_ladder(lunch, two):
    first = win(table(two))
    assert [lobby.rematch(first, user).ladder for user in two] == ["", lunch.key]


def test_retiring_empties_its_queue(lunch, two, client):
    queue.join(two[0], lunch.key, 2)
    queue.join(two[1], "party", 2)
    publishing.retire(lunch)
    assert [ticket.ladder for ticket in queue.present()] == ["party"]
    assert outcome(api(two[0]).post("/api/v1/queue/", {"ladder": lunch.key})) == (409, "ladder_retired")
    client.force_login(two[0])
    assert "ladder is retired" in client.post("/queue/join/", {"preset": lunch.key, "size": 2}, follow=True).text


def test_whoever_queued_is_told_and_is_not_seated_if_it_comes_back(lunch, two, client):
    queue.join(two[0], lunch.key, 2)
    publishing.retire(lunch)
    client.force_login(two[0])
    for page in ("/", "/queue/"):
        told = client.get("/calls/", {"at": page}).text
        assert "The ladder “Lunch” is retired." in told
        assert "Looking for opponents" not in told
    assert "Find opponents" in client.get("/queue/").text
    publishing.bring_back(lunch)
    assert not queue.present().exists()
    queue.join(two[0], lunch.key, 2)
    assert Ticket.objects.get() == queue.present().get()
    assert "retired" not in client.get("/calls/").text


def test_players_who_queued_just_as_it_was_retired_are_not_seated(lunch, two):
    for user in two:
        queue.join(user, lunch.key, 2)
    ClubLadder.objects.update(retired_at=lunch.published_at)
    for _ in range(2):
        queue.seat_tables()
        told = [queue.wait(user) for user in two]
    assert (told, Match.objects.count()) == ([None, None], 0)


def test_retired_rules_can_start_afresh_or_be_brought_back_but_not_both(lunch, staff, two):
    def change(key, **body):
        return api(staff).patch(f"/api/v1/ladders/{key}/", body)

    assert change(lunch.key, retired=True, name="Old lunch").json()["retired"] is True
    fresh = publishing.publish("Lunch", rules(**LUNCH))
    assert table(two).ladder == fresh.key
    assert outcome(change(lunch.key, retired=False, name="Lost")) == (409, "ladder_exists")
    change(fresh.key, retired=True)
    assert change(lunch.key, retired=False).json()["name"] == "Old lunch"
    assert table(two).ladder == lunch.key
    assert outcome(change("party", retired=True)) == (409, "built_in")
    assert outcome(change("club-0", retired=True)) == (404, "not_found")
    assert outcome(change(lunch.key, rules={})) == (400, "invalid")


def test_voiding_and_rebuilding_know_it_even_when_retired(lunch, staff, two):
    season = seasons.open_season("Spring")
    unfair, _ = win(table(two)), win(table(two[::-1]))
    publishing.retire(lunch)
    voiding.void(unfair, staff, "Collusion")
    before = numbers()
    Rating.objects.all().delete()
    Match.objects.update(ladder="")
    call_command("rebuild", verbosity=0)
    assert numbers() == before
    assert [rating(two[1], lunch.key, span).rating for span in (None, season)] == [1509, 1509]


def test_a_rated_tournament_counts_for_it(lunch, staff, two, client):
    cup = planning.create(staff, {"name": "Cup", "rules": lunch.rules, "rated": True})
    assert "count for “Lunch”" in client.get(cup.get_absolute_url()).text
    for user in two:
        entries.enter(cup, staff, user)
    rounds.draft(cup, staff)
    match = rounds.start(cup, staff, 1).tables.get().match
    for user in two:
        roster.mark_present(access.viewer_of(user, match.pk))
        with suppress(Refused):  # The deal did not wait for it.
            lobby.add_entropy(match, user, "ab")
    assert rating(win(match).seats.get(number=0).user, lunch.key).rating == 1509


def test_every_page_shows_its_name_as_text(staff, two, client):
    ladder = publishing.publish(HOSTILE, rules(**LUNCH))
    match, waiting = win(table(two)), lobby.create(two[0], 2, rules(**LUNCH), rated=True)
    queue.join(two[1], ladder.key, 3)
    client.force_login(staff)
    pages = ["/ladder/", "/queue/", "/queue/who/", "/new/", f"/new/?ladder={ladder.key}", "/tournaments/new/"]
    pages += [
        "/players/ann/",
        "/players/ann/matches/",
        reverse("replays:match", args=[match.pk]),
        waiting.get_absolute_url(),
    ]
    for page in pages:
        text = client.get(page).text
        assert "&lt;img src=x&gt; &quot;&amp;&quot; %(name)s" in text, page
        assert "<img src=x" not in text, page


def test_history_filters_by_ladder_and_rules_as_before(lunch, two):
    on_ladder, party, short = (win(table(two, **r)) for r in ({}, rules().as_json(), {"seven_zero": False}))

    def found(query):
        return {each["id"] for each in api().get(f"/api/v1/players/ann/matches/?{query}").json()["results"]}

    assert found(f"ladder={lunch.key}") == {on_ladder.pk}
    assert (found("rules=party"), found("rules=house")) == ({party.pk}, {on_ladder.pk, short.pk})


@pytest.mark.parametrize(
    ("changes", "name"),
    [({"target": 200, "rounds": 3}, "Party"), ({"preset": "classic", "target": 1}, "Classic"), (LUNCH, "House rules")],
)
def test_a_changed_target_alone_keeps_a_presets_name_on_pages(two, client, changes, name):
    match = lobby.create(two[0], 2, read_rules(changes))
    client.force_login(two[0])
    texts = [client.get(match.get_absolute_url()).text]
    lobby.join(match, two[1])
    texts.append(client.get(match.get_absolute_url()).text)
    win(match)
    texts += [client.get(page).text for page in (reverse("replays:match", args=[match.pk]), "/players/ann/matches/")]
    assert all(
        (f"{name} · " in text or f" · {name}<" in text) and ("House rules" in text) == (name == "House rules")
        for text in texts
    )
    assert api().get(f"/api/v1/matches/{match.pk}/").json()["table"]["preset"] is None


@pytest.mark.parametrize("bad", ["club-0", "club-", "-bots", "party-bots-bots", "\0", "club-" + "9" * 30])
def test_an_unknown_ladder_is_refused(db, client, bad):
    assert refusal(ladders.named, bad).status == 404
    answers = [client.get(page, {"ladder": bad}).status_code for page in ("/ladder/", "/new/", "/api/v1/ladder/")]
    assert answers == [404, 404, 400]


def test_staff_publish_rename_retire_and_bring_back_on_its_page(staff, client):
    client.force_login(staff)
    sent = {"name": "Lunch", "rules-preset": "party", "rules-target": 200, "rules-seven_zero": "on"}
    assert client.post("/club/ladders/", sent).status_code == 302
    again = client.post("/club/ladders/", sent | {"name": "Tea"})
    assert "“Lunch” has these rules already" in again.text
    assert 'value="Tea"' in again.text
    ladder = ladders.for_rules(rules(**LUNCH))

    def change(**sent):
        return client.post(f"/club/ladders/{ladder.id}/", sent, follow=True).text

    assert "Another ladder is called" in change(name="Classic")
    assert "<img src=x" not in change(name=HOSTILE)
    assert "Bring back" in change(retire=1)
    assert ladders.for_rules(rules(**LUNCH)) is None
    change(bring_back=1)
    assert ladders.for_rules(rules(**LUNCH)).name == HOSTILE


def test_a_form_left_open_while_its_ladder_is_retired_says_so_and_keeps_the_rules(lunch, two, client):
    client.force_login(two[0])
    sent = {"seats": 2, "bots": 0, "bot": "basic", "rated": "on", "preset": lunch.key}
    assert "rated on the ladder “Lunch”" in client.post("/new/preview/", sent, headers={"HX-Request": "true"}).text
    publishing.retire(lunch)
    page = client.post("/new/", sent | {"target": 200}).text
    assert "no longer offered" in page
    assert 'value="200"' in page
    assert not Match.objects.exists()
