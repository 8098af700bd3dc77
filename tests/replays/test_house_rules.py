"""Partners, set rounds, the last card and elimination, on every page that looks back at a match."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from engine import Command, Row, Shuffler, decide, read_command, replay, view
from matches import store
from matches.replays.services import advice, recordings
from tests.replays.logs import exported, play, secret_of
from tests.replays.stored import keep

PAIRS = {"team_size": 2, "rounds": 2, "target": 5000, "hand_size": 3, "last_card": "number"}
KNOCKOUT = {"scoring": "elimination", "target": 40, "hand_size": 3}


def final(rows):
    *_, (state, _) = replay(rows)
    return state


@pytest.fixture
def four(people):
    return list(people.values())


def test_a_team_is_placed_charted_and_scored_as_one(visit, four):
    rows = play(1, 4, PAIRS)
    match, end = keep(rows, four), final(rows)
    first = end.places.index(1)
    names = [four[first].name, four[first + 2].name]
    page = visit().get(f"/m/{match.id}/result/").context
    assert page["headline"] == f"{names[0]} and {names[1]} won"
    assert visit(names[1]).get(f"/m/{match.id}/result/").context["headline"] == f"You and {names[0]} won"
    assert [(row["place"], len(row["seats"])) for row in page["placings"]] == [(1, 2), (2, 2)]
    assert [cell.total for cell in page["rounds"][-1][1]] == list(end.totals[:2])
    assert len(page["chart"].lines) == 2
    assert [seat["figures"].rounds_won for seat in page["seats"]][:2] == [
        sum(each.winner % 2 == team for each, _ in page["rounds"]) for team in (0, 1)
    ]
    text = visit().get(f"/api/v1/matches/{match.id}/transcript/").getvalue().decode()
    assert f"1. Team {'AB'[first]} ({names[0]} and {names[1]}) ({end.totals[first]})" in text
    assert text.count("for a total of") == 2 * len(page["rounds"])
    assert "As eve (Team A)" in visit().get(f"/m/{match.id}/replay/").text


def test_history_lists_partners_together_and_not_as_opponents(visit, four):
    keep(play(1, 4, PAIRS), four)
    rows = visit().get("/players/ann/matches/").context["rows"]
    assert sorted([seat.name for seat in side] for side in rows[0][1]) == [["ann", "eve"], ["bob", "staff"]]
    found = {
        name: len(visit().get("/players/ann/matches/", {"opponent": name}).context["rows"]) for name in ("eve", "bob")
    }
    assert found == {"eve": 0, "bob": 1}


def test_a_leaver_is_placed_apart_and_the_team_scores_on(visit, four):
    rows = play(1, 4, PAIRS, moves=1, end=False)
    state, shuffler = final(rows), Shuffler(secret_of(1), ())
    while state.phase != "match_over":
        command = Command("timeout") if state.left else Command("resign", 0)
        if state.turn is not None and state.left:
            command = read_command(view(state, state.turn)["options"][0], state.turn)
        state, events = decide(state, command, state.due if command.type == "timeout" else state.now, shuffler)
        rows.append(Row(state.seq, state.now, command.actor, command.as_json(), events))
    page = visit().get(f"/m/{keep(rows, four).id}/result/").context
    assert [seat["name"] for seat in page["placings"][-1]["seats"]] == ["ann"]
    assert state.totals[0] != state.totals[2] == page["rounds"][-1][1][0].total


def test_an_eliminated_line_stops_and_a_branch_goes_on_without_it(visit, four):
    rows = play(1, 4, KNOCKOUT)
    match = keep(rows, four)
    state = next(state for state, _ in replay(rows) if state.eliminated and state.phase == "turn")
    out = state.eliminated[0][0]
    answer = visit().get(f"/m/{match.id}/result/")
    assert f"Out in round {state.round - 1}" in answer.text
    assert len(answer.context["chart"].lines[out].segments) == state.round - 1
    assert answer.context["rounds"][-1][1][out] is None

    def branch(seat):
        asked = {"at": state.seq, "seat": seat}
        return visit("eve").post(f"/api/v1/matches/{match.id}/branch/", asked, content_type="application/json")

    assert branch(out).status_code == 400
    assert store.state_at(branch(state.staying[0]).json()["id"], 1).eliminated == state.eliminated


@pytest.mark.parametrize("rules", [PAIRS, KNOCKOUT, {**KNOCKOUT, "team_size": 2}])
def test_an_upload_is_shown_and_advised_on(visit, rules):
    rows = play(2, 6, rules)
    sent = visit().post("/uploads/", {"file": SimpleUploadedFile("match.jsonl", exported(rows, 2))})
    upload = recordings.of_upload(sent.url.split("/")[2])
    placings = visit().get(upload.url("match")).context["placings"]
    assert {seat["number"]: row["place"] for row in placings for seat in row["seats"]} == dict(
        enumerate(final(rows).places)
    )
    states = [state for state, _ in replay(rows)]
    found = [each for after in range(0, len(rows), advice.PAGE) for each in advice.page(upload, after)]
    assert found
    for each in found:
        offered = view(states[each["seq"] - 2], each["seat"])["options"]
        assert each["advised"] is None or any(each["advised"].items() <= option.items() for option in offered)
