from datetime import timedelta
from pathlib import Path

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from engine import export, replay
from matches import store
from matches.accounts.models import User
from matches.blocks.models import Block
from matches.clubhouse.pages import topics
from matches.clubhouse.services import challenges, presence, settings, turns
from matches.ladder.models import Rating, Season
from matches.ladder.services import queue
from matches.models import ClubLadder
from matches.moderation.services import reports
from matches.people.services import claims
from matches.people.services import entries as people
from matches.service import lobby, results
from matches.tournaments.models import Series
from matches.tournaments.services import planning, series
from tests.fixtures.live import fetch_again, followed_by
from tests.fixtures.tables import dealt, finished, move, rules
from tests.tournaments.evening import cup, person

PITCH = "Pull up a chair."


def fill(reader, count):
    """So many more members: all online and on the ladder, and a few of them busy in each way."""
    names = [f"member{User.objects.count()}-{number}" for number in range(count)]
    members = User.objects.bulk_create(User(username=name) for name in names)
    presence.note([each.pk for each in members], timezone.now())
    season = Season.objects.get_or_create(name="Winter", defaults={"opened_at": timezone.now()})[0]
    Rating.objects.bulk_create(
        Rating(user=each, ladder="party", season=season, mu=1500 + number, sigma=50, matches=20)
        for number, each in enumerate(members)
    )
    for other in members[: 2 if count < 100 else 8]:
        lobby.seat_match([reader, other], rules())
        lobby.create(other, 3, rules())
        challenges.make(other, [reader], rules(), rated=True, public=True, hints=True)
        challenges.make(reader, [other], rules(), rated=False, public=True, hints=True)
        queue.join(other, "classic", 4)
        results.record(finished().id)
        planning.create(other, {"name": "Spring cup", "rules": rules().as_json()})


def test_a_member_sees_the_clubhouse_in_order_and_a_visitor_the_pitch(ann, client):
    fill(ann.user, 5)
    page = ann.get("/").text
    parts = ["Your turn", "challenges you", "Online now", "Waiting for a rated match", "Open tables"]
    parts += ["Spring cup", "Top of the season", "Winter", "Recent results", '<span class="score">21</span>']
    assert sorted(parts, key=page.index) == parts
    assert PITCH not in page
    assert PITCH in client.get("/").text
    assert "Online now" not in client.get("/").text


def test_home_makes_the_same_queries_at_50_and_5000_members(ann):
    counts = []
    for more in (49, 4950):
        fill(ann.user, more)
        with CaptureQueriesContext(connection) as queries:
            assert "Online now" in ann.get("/").text
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_every_part_can_be_fetched_alone(ann):
    fill(ann.user, 3)
    page = ann.get("/")
    for part in ("lists", "own-tables", "challenges", "online", "public-tables", "news", "calls"):
        assert fetch_again(ann, page, part).status_code == 204, part


def test_the_welcome_text_stays_text(ann, client):
    settings.save(welcome="<b>Fridays</b>\nhttps://example.org/uno")
    for page in (ann.get("/"), client.get("/")):
        assert '&lt;b&gt;Fridays&lt;/b&gt;<br><a href="https://example.org/uno"' in page.text


def test_a_new_site_leads_its_first_admin_to_the_settings_once(staff, ann):
    assert ann.get("/").status_code == 200
    assert staff.get("/").url == "/club/"
    assert "name, logo and rules" in staff.get("/").text
    settings.save()
    assert "name, logo and rules" not in staff.get("/").text


def test_a_site_that_has_been_played_on_leads_nobody_away(staff):
    finished()
    assert staff.get("/").status_code == 200


def test_the_top_is_that_of_the_ladder_with_the_clubs_rules(ann, bob):
    ladder = ClubLadder.objects.create(name="Lunch", rules=rules(target=200).as_json())
    Rating.objects.create(user=bob.user, ladder=ladder.key, mu=1777, sigma=50, matches=20)
    assert "1777" not in ann.get("/").text
    settings.save(rules=ladder.rules)
    assert "1777" in ann.get("/").text
    assert "1777" in ann.get("/ladder/").text
    assert f'value="{ladder.key}" required checked' in ann.get("/queue/").text


def test_the_clubs_own_rules_are_called_so_whatever_the_clock(ann, bob):
    settings.save(rules=rules(target=200, seven_zero=True).as_json())
    lobby.create(bob.user, 2, rules(target=200, seven_zero=True, turn_seconds=45))
    lobby.create(bob.user, 2, rules(target=300, seven_zero=True))
    page = ann.get("/").text
    assert (page.count("Club rules"), page.count("House rules")) == (1, 1)


def test_the_top_of_the_current_series_follows_its_cups(ann):
    year, before = series.save(Series(), {"name": "Cups of 2027"}), topics.NEWS.facts([()])
    series.save(Series(), {"name": "Not begun"})
    for _ in range(2):
        cup([person("a"), person("b")], series=year)
    page = ann.get("/").text
    parts = ["Cups of 2027", "<strong>50</strong>", "<strong>40</strong>"]
    assert sorted(parts, key=page.index) == parts
    assert topics.NEWS.facts([()])[()][2] != before[()][2]


def test_a_private_result_shows_to_its_players_alone(ann):
    match = finished(public=False)
    results.record(match.id)
    assert match.id not in ann.get("/").text
    ann.force_login(match.users[0], "django.contrib.auth.backends.ModelBackend")
    assert match.id in ann.get("/").text


def test_your_turn_follows_the_play(db):
    match = dealt()
    users = [user.pk for user in match.users]
    assert turns.on_turn(users) == {users[0]: [match.id]}
    move(match, 0, "play", card="R1")
    assert turns.on_turn(users) == {users[1]: [match.id]}


@pytest.mark.parametrize("path", sorted((Path(__file__).parents[1] / "golden").glob("*.jsonl")), ids=lambda p: p.stem)
def test_the_turn_read_from_the_events_is_the_engines(path):
    events = []
    for state, happened in replay(export.read(path.read_bytes()).rows):
        events += happened
        if state.status == "running":
            assert store.turn_after(events) == state.turn, state.seq


def test_who_is_online_leaves_out_the_hidden_the_gone_and_the_blocked(ann, bob, member):
    gone, rude = member("gone"), member("rude")
    Block.objects.create(blocker=ann.user, blocked=rude.user)
    presence.note([gone.user.pk], timezone.now() - presence.ONLINE_FOR - timedelta(seconds=5))
    presence.note([each.user.pk for each in (ann, bob, rude)], timezone.now())
    assert list(presence.online_for(ann.user)) == [bob.user]
    queue.join(bob.user, "party", 2)
    bob.post("/accounts/presence/", {"hidden": "1"})
    assert "bob" not in ann.get("/home/online/").text + ann.get("/queue/").text
    assert "You appear offline" in bob.get("/").text
    bob.post("/accounts/presence/", {"hidden": "0"})
    queue.leave(bob.user)
    assert "/challenge/?to=bob" in ann.get("/").text


def test_whoever_queues_is_listed_once_and_not_to_someone_who_blocks_them(ann, bob):
    presence.note([bob.user.pk], timezone.now())
    queue.join(bob.user, "party", 2)
    assert ann.get("/home/online/").text.count("/players/bob/") == 1
    Block.objects.create(blocker=ann.user, blocked=bob.user)
    assert "bob" not in ann.get("/home/online/").text


def test_a_long_online_list_is_folded(ann):
    presence.note(
        [user.pk for user in User.objects.bulk_create(User(username=f"m{n}") for n in range(20))], timezone.now()
    )
    shown, folded = ann.get("/home/online/").text.split("Show 12 more")
    assert (shown.count("?to="), folded.count("?to=")) == (8, 12)


def test_staff_see_at_home_what_waits_for_them(staff, ann, bob):
    settings.save()
    assert "for a decision" not in staff.get("/").text
    reports.make(ann.user, bob.user, "Stalls")
    reports.make(ann.user, staff.user, "For a superuser alone")
    claims.ask(people.add("Cy"), bob.user)
    page = staff.get("/")
    assert "1 report waits" in page.text
    assert "1 claim to a record waits" in page.text
    assert fetch_again(staff, page, "for-staff").status_code == 204
    assert "report waits" not in ann.get("/").text


def test_a_crowd_is_noted_in_one_statement_and_one_more_arrival_changes_no_page(ann, django_assert_num_queries):
    crowd = User.objects.bulk_create(User(username=f"a{number}") for number in range(1000))
    with django_assert_num_queries(1):
        presence.note([each.pk for each in crowd], timezone.now())
    before = topics.ONLINE.facts([()])
    presence.note([ann.user.pk], timezone.now())
    assert topics.ONLINE.facts([()]) == before


def test_listening_for_calls_costs_a_page_no_query(ann, client):
    with CaptureQueriesContext(connection) as queries:
        assert "calls" in followed_by(ann.get("/uploads/").text)
    assert not [each for each in queries if "clubhouse_" in each["sql"] or "ladder_ticket" in each["sql"]]
    assert not followed_by(client.get("/uploads/").text)
