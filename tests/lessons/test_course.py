"""Every lesson, through its route and the engine."""

import json
from collections import Counter

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from engine.cards import DECK
from matches.lessons import pages
from matches.lessons.course import LESSONS
from matches.live.topics import Go, followed
from matches.service import lobby
from tests.fixtures.serving import browser_of
from tests.fixtures.tables import dealt, player, rules

pytestmark = pytest.mark.django_db
OFFER = 'id="lessons-offer"'


def ask(client, slug, *commands):
    return client.get(f"/learn/{slug}/moves/", {"commands": json.dumps(commands)}).json()


def endings(client, slug, sent=()):
    """Tries every option at every step, with and without the call. Gives the replies that end the lesson."""
    here = ask(client, slug, *sent)
    if here["done"]:
        return [here]
    view, found = here["frames"][-1]["view"], []
    for option in [*view["options"], *({**each, "uno": True} for each in view["options"] if "card" in each)]:
        reply = ask(client, slug, *sent, option)
        if reply["taken"] == len(sent):
            assert reply["correction"]
            assert (reply["says"], [each["view"] for each in reply["frames"]]) == (here["says"], [view])
        elif not option.get("uno") or slug == "calling":
            found += endings(client, slug, [*sent, option])
    assert found, f"{slug} is stuck after {sent}"
    return found


# What the lesson's last words claim: the size of each hand, and some of the view.
CLAIMS = {
    "matching": ([3, 5], {"top": "WW"}),
    "action-cards": ([3, 6, 7], {"direction": -1, "turn": 1}),
    "calling": ([1, 5], {"called": [True, False]}),
    "catching": ([4, 3], {}),
    "stacking": ([6, 9, 5], {"debt": 0}),
    "twins": ([4, 5], {}),
    "jumping-in": ([4, 5, 5], {"turn": 1}),
    "challenging": ([4, 9], {"turn": 0}),
    "scoring": ([0, 4], {"points": [80, 0]}),
}


@pytest.mark.parametrize("slug", LESSONS)
def test_every_way_through_a_lesson_ends_as_its_words_say_and_stores_nothing(client, slug):
    opening, (counts, facts) = LESSONS[slug].opening, CLAIMS[slug]
    assert not Counter([*sum(opening["hands"], opening["pile"]), opening["top"]]) - Counter(DECK)
    with CaptureQueriesContext(connection) as queries:
        assert client.get(f"/learn/{slug}/").status_code == 200
        for reply in endings(client, slug):
            view = reply["frames"][-1]["view"]
            assert (view["counts"], view | facts) == (counts, view)
            assert slug != "scoring" or "80 points" in reply["says"]
    assert [query["sql"] for query in queries if not query["sql"].startswith("SELECT")] == []
    assert "sessionid" not in client.cookies


def test_a_mistake_is_explained_by_the_rules_and_costs_nothing(client):
    misfit = ask(client, "matching", {"type": "play", "card": "G2"}, {"type": "play", "card": "R8"})
    assert (misfit["taken"], misfit["frames"][-1]["view"]["counts"]) == (0, [5, 8])
    assert "must match the colour" in misfit["correction"]
    assert "can't draw" in ask(client, "matching", {"type": "draw"})["correction"]
    assert "is over" in ask(client, "scoring", {"type": "play", "card": "R4"}, {"type": "ready"})["correction"]


@pytest.mark.parametrize(
    ("commands", "cause"),
    [
        ("[", "valid JSON"),
        ("{}", "a list"),
        (json.dumps([{"type": "draw"}] * 11), "at most 10"),
        (f"[{' ' * 2000}]", "2000 characters"),
        ('[{"type": "timeout"}]', "“type”"),
        ('[{"type": "play", "card": "Z9"}]', "“card”"),
    ],
    ids=range(6),
)
def test_bad_commands_are_refused_with_their_cause(client, commands, cause):
    answer = client.get("/learn/matching/moves/", {"commands": commands})
    assert answer.status_code == 400
    assert cause in answer.json()["message"]


def page_for(user, path, **query):
    return browser_of(user)[0].get(path, query or None)


def test_the_lessons_are_offered_until_a_match_has_been_played_out(client):
    host, member = player(), player()
    match = lobby.create(host, 3, rules(), public=False)
    invitation = f"/m/{match.id}/?invite={match.invite_key}"
    assert OFFER in client.get("/").text
    assert f"/learn/?back=%2Fm%2F{match.id}%2F%3Finvite%3D{match.invite_key}" in client.get(invitation).text
    assert OFFER not in page_for(host, invitation).text
    assert OFFER in page_for(member, "/").text
    lobby.join(match, member, match.invite_key)
    member.seats.update(place=1)
    assert OFFER not in page_for(member, "/").text


def test_a_learner_is_led_back_to_their_table_and_nowhere_else(client):
    match, running = lobby.create(player(), 2, rules()), dealt()
    page = page_for(match.host, "/learn/scoring/", back=f"/m/{match.id}/")
    assert f'href="/m/{match.id}/"' in page.text
    assert followed(page.wsgi_request)["dealt"][0] == (match.id,)
    assert pages.DEALT.facts([(match.id,), (running.id,)]) == {(running.id,): Go(f"/m/{running.id}/")}
    assert "Back to your table" not in client.get("/learn/", {"back": "//example.org/m/"}).text


def test_on_a_members_only_site_an_outsider_learns_but_is_asked_to_log_in_for_a_game(client, settings):
    settings.UNO_ACCESS = "members"
    assert "Log in to play" in client.get("/learn/scoring/").text
    assert "Play the easy bot" in page_for(player(), "/learn/scoring/").text
