import pytest

from matches.accounts.models import User
from matches.models import Match
from matches.service import lobby
from tests.replays.logs import play
from tests.replays.stored import keep


@pytest.fixture(params=[True, False], ids=["public", "private"])
def table(request, db, client):
    """Ann has opened the rematch, and the client is Bob's."""
    ann, bob, cy = (User.objects.create(username=name) for name in ("ann", "bob", "cy"))
    match = keep(play(moves=2), [ann, bob, cy], public=request.param)
    client.force_login(bob, "django.contrib.auth.backends.ModelBackend")
    return match, lobby.rematch(match, ann, browser=True), ann, bob


def fill(again, ann, bob):
    for _ in range(2):
        lobby.add_bot(again, ann, "basic")


def start(again, ann, bob):
    fill(again, ann, bob)
    lobby.add_entropy(again, ann, "c0ffee")


def finish(again, ann, bob):
    start(again, ann, bob)
    Match.objects.filter(pk=again.pk).update(status="finished")


def remove(again, ann, bob):
    lobby.join(again, bob)
    lobby.remove(again, ann, 1)


@pytest.mark.parametrize(
    ("happen", "words"),
    [(fill, "is full."), (start, "has started without you."), (finish, "is over."), (remove, "has removed you")],
)
def test_a_late_tap_on_join_is_told_what_happened(client, table, happen, words):
    match, again, ann, bob = table
    assert "Join the rematch" in client.get(f"/m/{match.id}/").text
    happen(again, ann, bob)
    answer = client.post(f"/m/{match.id}/rematch/", follow=True)
    assert (answer.request["PATH_INFO"], list(answer.context["messages"])) == (f"/m/{match.id}/", [])
    assert words in answer.text
    assert 'id="rematch"' not in answer.text
    assert (f'href="/m/{again.id}/"' in answer.text) == (match.public and happen is not remove)


def test_a_seat_leads_back_and_a_rematch_that_closed_is_opened_anew(client, table):
    match, again, ann, bob = table
    client.post(f"/m/{match.id}/rematch/")
    assert "Back to the rematch" in client.get(f"/m/{match.id}/rematch/").text
    for user in (ann, bob):
        lobby.leave(again, user)
    assert ">Rematch<" in client.get(f"/m/{match.id}/rematch/").text
    assert client.post(f"/m/{match.id}/rematch/").url not in (f"/m/{match.id}/", f"/m/{again.id}/")
