"""Opening a sheet, and what is written in it."""

import pytest

from matches.blocks.models import Block
from matches.people.services import entries as people
from matches.scorepads.models import Scorepad
from matches.scorepads.services import scoring
from tests.fixtures.serving import browser_of
from tests.fixtures.tables import api, outcome, player
from tests.scorepads.pads import correct, enter, pad_of, read, send

pytestmark = pytest.mark.django_db
NAMES = ("Ann", "Bo", "Cy", "Di")


@pytest.fixture
def scorer(settings):
    settings.UNO_RATE_LIMITS = False
    return player()


def test_a_game_from_its_opening_to_its_confirmation(scorer):
    other, person = player(), people.add("Cy")
    players = [scorer.username, other.username.upper(), {"person": person.pk}, {"name": " Di "}]
    opened = api(scorer).post("/api/v1/scorepads/", {"players": players, "rules": {"preset": "classic", "target": 100}})
    assert opened.status_code == 201
    assert [each["name"] for each in opened.json()["players"]] == [scorer.name, other.name, "Cy", "Di"]
    pad = Scorepad.objects.get(pk=opened.json()["id"])
    assert read(pad, "status", "totals", "places", "dealer") == ("running", [0, 0, 0, 0], None, 3)
    enter(scorer, pad, 1, [["WD", "R5"], [], 7, ["GS"]])
    assert read(pad, "totals", "dealer") == ([0, 82, 0, 0], 0)
    enter(scorer, pad, 0, [0, 50, 30, 20])
    assert read(pad, "status", "totals", "places") == ("unconfirmed", [100, 82, 0, 0], [1, 2, 3, 3])
    assert outcome(enter(scorer, pad, 0, [0, 1, 1, 1])) == (409, "ended")
    assert api(other).post(f"/api/v1/scorepads/{pad.pk}/confirm/").json()["status"] == "finished"
    listed = api().get("/api/v1/scorepads/", {"player": other.username}).json()["results"]
    assert [(each["id"], each["totals"], each["places"]) for each in listed] == [
        (pad.pk, [100, 82, 0, 0], [1, 2, 3, 3])
    ]


@pytest.mark.parametrize(
    ("options", "totals", "places"),
    [
        ({}, [60, 0, 0, 0], None),
        ({"scoring": "penalty", "target": 30}, [0, -10, -20, -30], [1, 2, 3, 4]),
        ({"scoring": "zero_sum"}, [60, -10, -20, -30], None),
        ({"scoring": "elimination", "target": 10}, [0, -10, -20, -30], [1, 2, 3, 4]),
        ({"team_size": 2, "rounds": 1}, [40, 0, 40, 0], [1, 2, 1, 2]),
        ({"team_size": 2, "scoring": "penalty"}, [0, -40, 0, -40], None),
    ],
)
def test_every_way_of_scoring(scorer, options, totals, places):
    pad = pad_of(*NAMES, scorer=scorer, **options)
    enter(scorer, pad, 0, [0, 10, 20, 30])
    assert read(pad, "totals", "places") == (totals, places)


def test_a_tie_is_played_off(scorer):
    pad = pad_of("Ann", "Bo", scorer=scorer, rounds=2)
    assert [
        enter(scorer, pad, seat, hands).json()["status"] for seat, hands in [(0, [0, 5]), (1, [5, 0]), (1, [1, 0])]
    ] == [
        "running",
        "running",
        "finished",
    ]


def test_the_eliminated_neither_deal_nor_hold_cards(scorer):
    pad = pad_of("Ann", "Bo", "Cy", scorer=scorer, scoring="elimination", target=50)
    assert enter(scorer, pad, 1, [50, 0, 5]).json()["dealer"] == 1
    for winner, hands in [(0, [0, 1, 1]), (1, [3, 0, 1])]:
        assert "Ann is out" in enter(scorer, pad, winner, hands).json()["message"]
    enter(scorer, pad, 1, [None, 0, 5])
    assert "round 2 would be impossible. The hand of Ann" in correct(scorer, pad, 1, 1, [49, 0, 5]).json()["message"]
    assert enter(scorer, pad, 2, [0, 70, 0]).json()["places"] == [3, 2, 1]


@pytest.mark.parametrize(
    ("winner", "hands", "reason"),
    [
        (0, [0, ["WD"] * 3, ["WD"] * 2], "Wild Draw Four: these hands hold 5, but the deck has only 4"),
        (0, [0, ["R0"], ["R0"]], "Red 0: these hands hold 2"),
        (0, [0, 1000, 241], "whole deck has only 1240"),
        (0, [4, 1, 1], "Ann went out"),
        (0, [["R0"], 1, 1], "Ann went out"),
        (0, [0, [], 1], "Bo didn't go out"),
        (0, [0, 1, None], "The hand of Cy is missing"),
        *((0, hands, "“hands”") for hands in ([0, 1], [0, -1, 1], [0, True, 1], [0, 1.5, 1], [0, ["X9"], 1], "abc")),
        *((winner, [0, 1, 1], "“winner”") for winner in (3, -1, None, "0")),
    ],
)
def test_an_impossible_round_is_refused_with_the_reason(scorer, winner, hands, reason):
    pad = pad_of(*NAMES[:3], scorer=scorer)
    response = enter(scorer, pad, winner, hands)
    assert outcome(response) == (400, "invalid")
    assert reason in response.json()["message"]
    assert read(pad, "seq") == 1


def test_a_resend_counts_once_even_after_an_undo_or_the_end(scorer):
    pad = pad_of("Ann", "Bo", scorer=scorer, target=20)
    first = {"id": "same", "round": 1}
    assert [enter(scorer, pad, 0, [0, 20], **first).json()["seq"] for _ in range(2)] == [2, 2]
    assert [send(scorer, pad, "orders", type="undo", seen=2).status_code for _ in range(2)] == [200, 409]
    assert enter(scorer, pad, 0, [0, 20], **first).json()["totals"] == [0, 0]


def test_a_stale_round_is_a_conflict_that_says_what_stands(scorer):
    pad = pad_of(scorer, other := player(), "Cy")
    enter(scorer, pad, 2, [1, 1, 0], round=1)
    late = enter(other, pad, 2, [1, 1, 0], round=1)
    assert (*outcome(late), late.json()["message"]) == (
        409,
        "conflict",
        "Round 1 has been entered already: Cy went out.",
    )
    assert [outcome(enter(other, pad, 2, [1, 1, 0], round=number)) for number in (0, 3)] == [(409, "conflict")] * 2
    assert read(pad, "totals") == [0, 0, 2]


def test_a_correction_adds_the_later_rounds_up_again(scorer):
    pad = pad_of("Ann", "Bo", scorer=scorer, target=100)
    for hand in (10, 20, 70):
        enter(scorer, pad, 0, [0, hand])
    assert read(pad, "status") == "finished"
    assert "ended with round 2" in correct(scorer, pad, 1, 0, [0, 80]).json()["message"]
    correct(scorer, pad, 1, 1, [["R9"], []], seen=4)
    assert read(pad, "status", "totals", "places") == ("running", [90, 9], None)
    assert outcome(correct(scorer, pad, 1, 1, [8, 0], seen=4)) == (409, "conflict")
    assert outcome(correct(scorer, pad, 4, 1, [8, 0])) == (409, "conflict")
    assert correct(scorer, pad, 2, 0, [0, 30], seen=4).json()["places"] == [1, 2]


def test_the_scorer_alone_ends_early_plays_on_and_abandons(scorer):
    pad = pad_of(scorer, other := player())
    assert outcome(send(scorer, pad, "orders", type="end")) == (409, "not_now")
    enter(scorer, pad, 1, [5, 0])
    for order, status in [("end", "unconfirmed"), ("play_on", "running"), ("abandon", "abandoned")]:
        assert send(other, pad, "orders", type=order).status_code == 403
        assert [send(scorer, pad, "orders", type=order).json()["status"] for _ in range(2)] == [status] * 2
    assert outcome(enter(scorer, pad, 1, [5, 0])) == (409, "closed")


def test_a_sheet_holds_only_so_much(scorer, monkeypatch):
    monkeypatch.setattr(scoring, "MOST_ROUNDS", 1)
    monkeypatch.setattr(scoring, "MOST_CORRECTIONS", 1)
    pad = pad_of("Ann", "Bo", scorer=scorer)
    assert [enter(scorer, pad, 0, [0, 1]).json().get("code") for _ in range(2)] == [None, "too_many"]
    assert [correct(scorer, pad, 1, 0, [0, hand]).json().get("code") for hand in (2, 3)] == [None, "too_many"]


def test_who_can_be_put_on_a_sheet(scorer):
    guest, blocker, gone = player(is_guest=True), player(), player(is_active=False)
    Block.objects.create(blocker=blocker, blocked=scorer)
    ann = {"name": "Ann"}

    def opened(user, *players, **rules):
        return api(user).post("/api/v1/scorepads/", {"players": players, "rules": rules})

    for others in ([], [{"name": "ANN"}], ["nobody"], [gone.username], [guest.username], [{"person": 10**6}], [7]):
        assert outcome(opened(scorer, ann, *others)) == (400, "invalid"), others
    for name in ("", "x" * 41, "a\0b", 3):
        assert outcome(opened(scorer, ann, {"name": name})) == (400, "invalid"), name
    assert opened(scorer, scorer.username, scorer.username).status_code == 400
    assert opened(scorer, *({"name": name} for name in NAMES[:3]), team_size=2).status_code == 400
    assert outcome(opened(scorer, ann, blocker.username)) == (403, "blocked")
    assert outcome(opened(guest, ann, scorer.username)) == (403, "forbidden")
    assert not Scorepad.objects.exists()


def test_a_visitor_types_names_and_that_sheet_reaches_no_profile(client, scorer):
    refused = client.post("/scorepads/new/", {"players": [f"member:{scorer.username}", "name:<b>Bo"]})
    assert "you can only type names" in refused.text
    assert "<b>Bo" not in refused.text
    page = client.post("/scorepads/new/", {"players": ["name:<b>Bo"], "typed": scorer.username}, follow=True)
    assert "&lt;b&gt;Bo" in page.text
    assert "Who went out?" in page.text
    assert list(Scorepad.objects.get().seats.values_list("user", "shown_as")) == [
        (None, "<b>Bo"),
        (None, scorer.username),
    ]


def test_the_form_suggests_members_and_the_roster_and_repeats_a_table(scorer):
    friend, blocked, person = player(display_name="Zed A"), player(display_name="Zed B"), people.add("Zed C")
    Block.objects.create(blocker=scorer, blocked=blocked)
    browser = browser_of(scorer)[0]
    found = [each["value"] for each in browser.get("/scorepads/new/players/?q=zed").json()["results"]]
    assert found == [f"member:{friend.username}", f"person:{person.pk}"]
    browser.post("/scorepads/new/", {"players": [*found, "name:Di"], "target": 200})
    again = browser.get("/scorepads/new/", {"like": Scorepad.objects.get().pk}).context
    assert [each["value"] for each in again["setup"]["chosen"]] == [*found, "name:Di"]
    assert again["rules_form"].initial["target"] == 200
