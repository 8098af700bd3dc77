import json
from datetime import UTC, date, datetime
from functools import cache

import pytest

from engine import Row, redact, replay, view
from engine.analysis.puzzles import find_puzzle
from engine.decide.opening import position_of
from engine.rules import PRESETS
from matches import club
from matches.analysis.models import DailyPuzzle
from matches.analysis.services import puzzles
from matches.clubhouse.services import settings as club_settings
from matches.jobs.services import running
from tests.luck.conftest import analysed, played, store_analysis

DAY = date(2026, 3, 1)


def tried(client, setup, move):
    return client.get(setup["url"] + "&move=" + json.dumps(move)).json()


@pytest.mark.parametrize("seat", [0, 1])
def test_each_mistake_is_set_before_its_player_and_every_option_is_judged(visit, new_match, seat):
    match, client, states = store_analysis(new_match()), visit(), [step.state for step in replay(played())]
    mistakes = [each for each in analysed()[seat]["decisions"] if each["mark"]]
    url = f"/m/{match.id}/again/?seat={seat}"
    assert mistakes
    for mistake in mistakes:
        page = client.get(url).context
        setup, url = page["setup"], page["next_url"]
        shown, real = setup["frame"]["view"], view(states[mistake["seq"] - 2], seat)
        assert [shown[name] for name in ("hand", "top", "counts", "turn")] == [
            real[name] for name in ("hand", "top", "counts", "turn")
        ]
        for option in mistake["options"]:
            reply = tried(client, setup, option["move"])
            assert reply["good"] == option["good"]
            assert f"{round(100 * option['chance'])}%" in reply["says"] + reply["why"]
            assert f"{round(100 * mistake['chance_played'])}%" in reply["wrong"]["why"]
        assert tried(client, setup, mistake["played"])["says"].startswith("That is the move from the match.")
        assert tried(client, setup, mistake["best"])["good"]
    assert not url


@pytest.mark.parametrize("asked", ["", "all", "spectator"])
def test_a_player_tries_their_own_mistakes_unless_a_seat_is_named(visit, new_match, asked):
    page = visit("bob").get(f"/m/{store_analysis(new_match()).id}/again/?seat={asked}")
    assert page.context["setup"]["table"]["you"] == 1


def test_a_move_that_is_no_option_is_explained(visit, new_match):
    client = visit("ann")
    setup = client.get(f"/m/{store_analysis(new_match()).id}/again/").context["setup"]
    assert set(tried(client, setup, {"type": "resign"})) == {"correction"}
    for sent in ("", "[", '{"type":"play"}', '"' + "x" * 5000 + '"'):
        assert client.get(f"{setup['url']}&move={sent}").status_code == 400
    assert client.get(setup["url"] + "000&move={}").status_code == 404


def test_a_match_that_is_not_analysed_leads_to_its_review(visit, new_match):
    match = new_match()
    assert visit("bob").get(f"/m/{match.id}/again/").url == f"/m/{match.id}/replay/?seat=1&list=review"


@cache
def a_puzzle():
    return json.loads(json.dumps(find_puzzle(DAY.isoformat())))


@pytest.fixture
def on_the_day(monkeypatch, db):
    monkeypatch.setattr(puzzles, "today", lambda: DAY)


def test_a_worker_makes_one_puzzle_for_everybody(visit, on_the_day):
    assert ["Bots are playing to find" in visit(name).get("/puzzle/").text for name in (None, "ann")] == [True, True]
    assert running.unfinished().count() == 1
    running.run_due()
    assert DailyPuzzle.objects.get().puzzle == a_puzzle()
    assert visit().get("/puzzle/").context["setup"] == visit("ann").get("/puzzle/").context["setup"]
    puzzles.make_ahead()
    assert [job.arguments for job in running.unfinished()] == [{"day": "2026-03-02"}]
    assert all('href="/puzzle/"' in visit(name).get("/").text for name in (None, "ann"))


def test_only_the_best_move_solves_it_and_no_hidden_card_is_sent(visit, on_the_day):
    """The other hands and the pile are changed, and nothing that is sent changes."""

    def sent(puzzle):
        DailyPuzzle.objects.update_or_create({"puzzle": puzzle}, day=DAY)
        setup = visit().get("/puzzle/").context["setup"]
        return setup, [tried(visit(), setup, option["move"]) for option in puzzle["options"]]

    puzzle = a_puzzle()
    setup, replies = sent(puzzle)
    assert list(setup["frame"]["view"]["hand"]) == puzzle["view"]["hand"]
    assert [reply["good"] for reply in replies] == [True] + [False] * (len(replies) - 1)
    *_, (state, _) = replay(Row(**row) for row in puzzle["rows"])
    position = position_of(state)
    for seat, hand in enumerate(position["hands"]):
        if seat != puzzle["seat"]:
            hand[:], position["pile"][: len(hand)] = sorted(position["pile"][: len(hand)]), list(hand)
    position["pile"].reverse()
    last = puzzle["rows"][-1]
    moved = last | {"events": [*last["events"], {"type": "position_set", "position": position, "deadline": None}]}
    other, other_replies = sent(puzzle | {"rows": [*puzzle["rows"][:-1], moved]})
    assert (other["frame"], other_replies) == (setup["frame"], replies)
    assert setup["recent"][-1] == redact(last["events"][-1], puzzle["seat"])


def test_a_puzzle_names_its_rules_and_tells_its_round_as_the_seat_saw_it(visit, on_the_day):
    puzzle = DailyPuzzle.objects.create(day=DAY, puzzle=a_puzzle()).puzzle
    page = visit().get("/puzzle/")
    assert page.context["rules"] in PRESETS.values()
    story, events = page.context["story"], [event for row in puzzle["rows"] for event in row["events"]]
    assert story[-1].startswith("Round 1")
    assert sum(" play" in line or " jump" in line for line in story) == sum(e["type"] == "played" for e in events)
    drawn = [line for line in story if " draws " in line]
    assert drawn
    assert not any("(" in line for line in drawn)


def test_tomorrows_puzzle_is_kept_until_the_clubs_midnight(visit, db, monkeypatch):
    monkeypatch.setattr("django.utils.timezone.now", lambda: datetime(2026, 2, 28, 17, tzinfo=UTC))
    DailyPuzzle.objects.create(day=DAY, puzzle=a_puzzle())
    url = f'/puzzle/move/?day={DAY}&move={{"type":"draw"}}'
    assert visit().get(url).status_code == visit().get("/puzzle/move/?day=x").status_code == 404
    club_settings.save(time_zone="Asia/Shanghai")
    club.copy.expire()
    assert visit().get(url).status_code == 200
