import json
from random import Random

import pytest

from engine import Row, Rules, Shuffler, decide, read_command, replay, start, view
from engine.bots.table import play_match
from engine.cards import DECK
from engine.decide.opening import position_of
from engine.verify import verify
from matches import store
from matches.models import Match
from matches.replays.pages import chart, standings
from matches.replays.services import sides
from matches.replays.services.summary import summarise
from tests.replays.logs import START, play, secret_of
from tests.replays.stored import keep


def scripted(hands, moves, top="R5", pile=(), **rules):
    """A match from a position with seat 0 on turn. Each move is (milliseconds later, seat, command)."""
    rest = list(DECK)
    for card in [top, *pile, *(card for hand in hands for card in hand)]:
        rest.remove(card)
    position = position_of(start(Rules(), len(hands), 0, secret_of(1))[0])
    position |= {"hands": hands, "top": top, "colour": top[0], "pile": [*pile, *rest]}
    position |= {"turn": 0, "phase": "turn", "debt": 0, "direction": 1}
    state, events = start(Rules(**rules), len(hands), START, secret_of(1), opening={"position": position})
    rows = [Row(1, START, "clock", {"type": "start"}, events)]
    for later, seat, sent in [*moves, (0, None, {"type": "end"})]:
        command = read_command(sent, seat)
        state, events = decide(state, command, state.now + later, Shuffler(secret_of(1)))
        rows.append(Row(state.seq, state.now, command.actor, sent, events))
    return rows


def lay(card, **more):
    return {"type": "play", "card": card, **more}


def everything(client, url, **query):
    found, body = [], client.get(url, query).json()
    while found.extend(body["results"]) or body["next"]:
        body = client.get(body["next"]).json()
    return found


def test_figures_count_draws_penalties_catches_and_time():
    moves = [
        (2000, 0, lay("R1")),
        (1500, 1, {"type": "catch", "target": 0}),
        (500, 1, lay("B9")),
        (1000, 1, lay("RD")),
        (0, None, {"type": "pause"}),
        (600_000, None, {"type": "resume"}),
        (4000, 0, {"type": "draw"}),
        (30_000, None, {"type": "timeout"}),
    ]
    rows = scripted([["R1", "G2"], ["RD", "B9", "B8"]], moves, pile=["WW", "YS", "Y1", "Y2", "Y3", "Y4", "Y5"])
    ann, bob = summarise(rows).figures
    assert (ann.played, ann.drawn, ann.penalties, ann.penalty_cards, ann.caught, ann.catches) == (1, 4, 1, 2, 1, 0)
    assert (bob.played, bob.drawn, bob.penalties, bob.catches, bob.timeouts) == (1, 3, 1, 1, 1)
    assert (ann.seconds_per_move, bob.seconds_per_move) == (3.0, 3.0)
    assert (ann.wilds.received, ann.actions.received) == (1, 1)
    assert ann.wilds.expected == pytest.approx(2 * 8 / 102 + 2 * 7 / 98)


def test_a_deal_is_expected_to_hold_the_decks_share():
    for each in summarise(play(moves=1)).figures:
        assert (each.wilds.expected, each.actions.expected) == pytest.approx((7 * 8 / 108, 7 * 24 / 108))


@pytest.mark.parametrize("scoring", ["collect", "penalty", "zero_sum"])
def test_the_chart_puts_higher_totals_higher_and_inside_its_frame(scoring):
    summary = summarise(play(rules={"scoring": scoring, "hand_size": 3, "target": 150}))
    heights = [
        float(line.end[1]) for line in chart.draw(summary, standings.totals(summary, sides.of(Rules(), 3))).lines
    ]
    assert sorted(range(3), key=heights.__getitem__) == sorted(range(3), key=lambda seat: -summary.totals[seat])
    assert all(chart.TOP <= height <= chart.BOTTOM for height in heights)


def test_the_match_page_has_placings_every_round_and_who_added_randomness(visit, match, rows):
    page = visit().get(f"/m/{match.id}/result/")
    endings = store.round_endings(match.id)
    assert len(endings) > 1
    assert [each.totals for each, _ in page.context["rounds"]] == [ending["totals"] for ending in endings]
    assert [seat["place"] for seat in page.context["placings"]] == sorted(rows[-1].events[-1]["places"])
    assert "<bdi>ann</bdi> <code>c0ffee</code>" in page.text
    assert match.secret in page.text


def test_frames_give_every_position_once_as_the_seat_knew_it(visit, match, rows):
    frames = everything(visit(), f"/api/v1/matches/{match.id}/frames/", seat=1)
    assert [frame["view"] for frame in frames] == json.loads(json.dumps([view(step.state, 1) for step in replay(rows)]))


def test_seeking_reads_nothing_from_before_the_round(visit, match, monkeypatch):
    read, rows = [], store.rows
    monkeypatch.setattr(store, "rows", lambda *given: (read.append(row.seq) or row for row in rows(*given)))
    visit().get(f"/api/v1/matches/{match.id}/frames/", {"after": match.head - 1})
    assert set(read) == {1, *range(store.deals(match.id)[-1], match.head + 1)}


@pytest.mark.parametrize("query", ["seat=3", "seat=-1"])
def test_a_seat_that_does_not_exist_is_named(visit, match, query):
    response = visit().get(f"/m/{match.id}/replay/?{query}")
    assert (response.status_code, query.split("=")[0] in response.context["message"]) == (400, True)


def test_advice_names_the_move_that_would_have_won(visit, people):
    rows = scripted([["R1"], ["B9", "B8"]], [(1000, 0, {"type": "draw"})], must_play=False)
    match = keep(rows, [people["ann"], "basic"])
    assert everything(visit(), f"/api/v1/matches/{match.id}/advice/") == [
        {"seq": 2, "seat": 0, "played": {"type": "draw"}, "advised": {"type": "play", "card": "R1", "count": 1}}
    ]


def test_advice_rests_on_the_seats_own_knowledge(visit, people):
    found = []
    for hidden in (["R7", "R8"], ["G7", "WD"], ["B7", "B8"], ["Y7", "WW"]):
        rows = scripted([["B5", "G5", "R1", "Y5"], hidden], [(1000, 0, {"type": "draw"})], must_play=False)
        found.append(everything(visit(), f"/api/v1/matches/{keep(rows, [people['ann'], 'basic']).id}/advice/"))
    assert found[0]
    assert found == [found[0]] * 4


def test_the_strong_bot_finds_little_to_mend_in_its_own_play_and_much_in_random_play(visit, seated):
    rows, _ = play_match(["strong", "random", "basic"], Rules(target=300), Random(1), secret=secret_of(1))
    seats = [each["seat"] for each in everything(visit(), f"/api/v1/matches/{keep(rows, seated).id}/advice/")]
    assert seats.count(0) * 3 < seats.count(1)


def branch(client, source, query="", **body):
    return client.post(f"/api/v1/matches/{source.id}/branch/{query}", body, content_type="application/json")


def test_playing_on_starts_an_unrated_match_from_the_same_position(visit, rows, seated, people):
    source = keep(rows, seated, rated=True, ladder="party")
    match = Match.objects.get(id=branch(visit("eve"), source, at=200, seat=1, bot="basic").json()["id"])
    assert position_of(store.state_at(match.id, 1)) == position_of(store.state_at(source.id, 200))
    assert [seat.user or seat.bot for seat in match.seats.all()] == ["basic", people["eve"], "basic"]
    assert (match.origin, match.rated, match.ladder, match.public) == ("branch", False, "", True)
    assert verify(store.rows(match.id), match.secret).started["branch"] == {"match": source.id, "seq": 200}


def test_a_branch_of_a_private_match_stays_private(visit, private):
    key = visit("ann").post(f"/api/v1/matches/{private.id}/share/").json()["share"]
    match_id = branch(visit("eve"), private, f"?share={key}", at=5, seat=0).json()["id"]
    assert visit("eve").get(f"/api/v1/matches/{match_id}/").status_code == 200
    assert visit().get(f"/api/v1/matches/{match_id}/?share={key}").status_code == 404


@pytest.mark.parametrize("body", [{"at": 0}, {"at": 401}, {"at": 10**30}, {"seat": 3}, {"seat": -1}, {"bot": "x"}])
def test_a_branch_that_cannot_be_is_refused(visit, match, body):
    assert branch(visit("ann"), match, **{"at": 5, "seat": 0, **body}).status_code == 400
    assert Match.objects.count() == 1


def test_the_seat_of_a_leaver_cannot_be_taken(visit, seated):
    source = keep(scripted([["R1"], ["B9"], ["G1"]], [(1, 1, {"type": "resign"})]), seated)
    assert [branch(visit("bob"), source, at=at, seat=1).status_code for at in (1, 2)] == [201, 400]


def test_a_visitor_plays_on_under_a_nickname(visit, match):
    response = visit().post(f"/m/{match.id}/branch/?at=9", {"nickname": "Kim", "seat": 2, "bot": "strong"})
    made = Match.objects.get(origin="branch")
    assert (response.url, made.seats.get(number=2).name) == (made.get_absolute_url(), "Kim")
