"""Changing a table in its waiting room, on its pages and by API."""

import pytest

from matches.accounts.models import User
from matches.common import server_time
from matches.models import Match, Status
from matches.notifications.services import group_news
from matches.outbox.models import Chat, Message
from matches.service import arranging, lobby
from tests.fixtures.tables import api, move, outcome, player, refusal, rules, url


def post(client, match, action, **data):
    answer = client.post(f"/m/{match.id}/{action}/?invite={match.invite_key}", data, follow=True)
    match.refresh_from_db()
    return answer.text


def teams_of(match):
    """As the deal made them."""
    match.refresh_from_db()
    assert match.status == Status.RUNNING
    seats, count = list(match.seats.all()), match.size // match.rules["team_size"]
    assert [seat.number for seat in seats] == list(range(match.size))
    return {frozenset(seat.user or seat.bot for seat in seats[team::count]) for team in range(count)}


def seated(count, size, team_size=2):
    people = [player() for _ in range(count)]
    match = lobby.create(people[0], size, rules(team_size=team_size), hold=True)
    for person in people[1:]:
        lobby.join(match, person)
    return match, people


def test_a_table_made_private_is_hidden_and_not_announced_and_is_announced_once_at_most(ann, bob, open_table):
    Chat.objects.create(url="json://127.0.0.1:9/never-called")
    match = open_table(ann, public="on")
    post(ann, match, "public", public=0)
    assert bob.get(f"/m/{match.id}/").status_code == 404
    assert match.id not in bob.get("/").text
    assert group_news.table_open(Message.objects.get()) is None
    post(ann, match, "public", public=1)
    assert match.id in bob.get("/").text
    assert Message.objects.count() == 1

    post(ann, open_table(ann), "public", public=1)
    assert Message.objects.count() == 2


def test_the_host_changes_the_rules_until_someone_else_sits_down(ann, bob, open_table, send_form):
    match = open_table(ann, seats=6, bots=1, rated="on")
    page, shown = f"/m/{match.id}/rules/", lobby.terms_of(match)
    assert 'value="500"' in ann.get(page).text
    assert "whole teams" in send_form(ann, page, team_size=2).text
    send_form(ann, page, bots=1, preset="classic", target=50)
    assert "has just changed the rules" in post(bob, match, "join", terms=shown)
    assert (match.size, match.rules["target"], match.rules["twins"], match.rated) == (3, 50, False, False)
    assert [seat.number for seat in match.seats.all()] == [0, 1]

    send_form(ann, page, seats=4)
    match.refresh_from_db()
    stale = Match.objects.get(pk=match.pk)
    post(bob, match, "join", terms=lobby.terms_of(match))
    late = refusal(arranging.change_rules, stale, ann.user, 4, rules(target=1), hints=True, rated=True)
    assert "Someone else has sat down" in late.message
    assert "change-rules" not in ann.get(f"/m/{match.id}/").text


def test_the_ladder_follows_the_changed_rules_and_a_refused_change_changes_nothing(db):
    host = player()
    match = lobby.create(host, 2, rules(target=50))

    def change(**body):
        return api(host).patch(url(match, "table/"), body, format="json")

    assert outcome(change(public=False, rules={"team_size": 2})) == (400, "invalid")
    table = change(rules={"preset": "classic"}, rated=True).json()["table"]
    assert (table["preset"], table["public"]) == ("classic", True)
    lobby.join(match, player())
    assert "classic" in Match.objects.get(pk=match.pk).ladder
    assert outcome(change(public=False)) == (409, "not_now")


def test_the_rules_of_a_challenge_stay_as_they_were_offered(db):
    match = lobby.create(player(), 2, rules(), reserved=True)
    assert "invited" in refusal(arranging.change_rules, match, match.host, 2, rules(), hints=True, rated=False).message


def test_a_full_table_of_teams_waits_for_its_host_and_a_rematch_keeps_the_partners(db):
    match, (a, b, c, d) = seated(4, 4)
    assert outcome(api(b).post(url(match, "seat/"), {"to": 2}, format="json")) == (403, "forbidden")
    api(a).post(url(match, "seat/"), {"from": 1, "to": 2}, format="json")
    api(a).post(url(match, "start/"))
    assert teams_of(match) == {frozenset((a, b)), frozenset((c, d))}

    for seat in (0, 2):
        move(match, seat, "resign")
    again = [lobby.rematch(match, person) for person in (d, c, b, a)][-1]
    assert teams_of(again) == {frozenset((a, b)), frozenset((c, d))}


def test_starting_early_keeps_partners_together_and_is_refused_unless_the_teams_are_whole(db):
    match, (a, b, c, d, e) = seated(5, 8)
    assert "5 players don't make two or more whole teams of 2" in refusal(lobby.start, match, a).message
    lobby.leave(match, e)
    arranging.change_seat(match, d, 5)
    lobby.start(match, a)
    assert teams_of(match) == {frozenset((b, d)), frozenset((a, c))}

    match, people = seated(6, 9, team_size=3)
    assert "would part some partners" in refusal(lobby.start, match, people[0]).message
    api(people[0]).post(url(match, "start/"), {"fill": "strong"}, format="json")
    assert teams_of(match) == {frozenset((*people[team::3], "strong")) for team in range(3)}


def test_shuffling_reaches_every_pairing(db):
    match, (host, *others) = seated(4, 4)
    partners = set()
    for _ in range(60):
        arranging.shuffle(match, host)
        seats = [seat.user for seat in match.seats.all()]
        partners.add(seats[seats.index(host) - 2])
        if len(partners) == 3:
            break
    assert partners == set(others)


def test_a_page_that_is_behind_moves_nobody(ann, bob, open_table):
    match = open_table(ann, seats=4, team_size=2)
    order = ann.get(f"/m/{match.id}/").text.split('name="order" value="')[1].split('"')[0]
    post(bob, match, "join")
    assert "The seats have just changed" in post(ann, match, "seat", to=1, order=order)
    assert "no such seat" in post(ann, match, "seat", to="9")
    assert [seat.user for seat in match.seats.all()] == [ann.user, bob.user]


def test_a_full_table_that_nobody_starts_closes(db, monkeypatch):
    match, _ = seated(4, 4)
    monkeypatch.setattr(server_time, "now", lambda: match.due_at)
    lobby.start_or_expire(match.id)
    assert Match.objects.get(pk=match.pk).status == Status.ABANDONED


@pytest.mark.parametrize(("back", "lands"), [("/new/", "/new/"), ("//elsewhere.test/", "/")])
def test_a_guest_changes_their_nickname(client, db, open_table, back, lands):
    open_table(client, nickname="Player 5567")
    open_table(client, nickname="Bo")
    assert "Enter a nickname" in client.post("/nickname/", {"nickname": " "}).text
    assert User.objects.get().name == "Bo"
    assert client.post(f"/nickname/?next={back}", {"nickname": "Cy"}).url == lands
    assert User.objects.get().name == "Cy"
