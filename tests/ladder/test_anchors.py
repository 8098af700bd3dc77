from datetime import timedelta
from pathlib import Path
from random import Random

import pytest
from django.db.models import F

from engine import Command, read_rules
from matches.built_in_bots import BOT_NAMES
from matches.ladder import anchors
from matches.ladder.models import Rating, Ticket
from matches.ladder.services import anchoring, computing, publishing, queue, rating, voiding
from matches.ladder.skill import RATER, Finish, Skill
from matches.models import Match, Seat, Status
from matches.service import ladders, lobby, play, results, sweep
from matches.store import loading
from matches.store.blocking import run
from tests.ladder.results import finished, numbers, players

pytestmark = pytest.mark.django_db


def bots(*names):
    return players(*names, is_bot=True)


def seated(users, waited=anchoring.WAIT_SECONDS):
    Ticket.objects.update(joined_at=F("joined_at") - timedelta(seconds=waited))
    for _ in range(2):
        queue.seat_tables()
        told = [queue.wait(user).match for user in users]
    return told


def alone(user, ladder="party", size=None, **waiting):
    queue.join(user, ladder, size)
    return seated([user], **waiting)[0]


def levels(match):
    return [seat.bot for seat in match.seats.all() if seat.bot]


def rate(match):
    results.record(match.id)
    rating.rate_waiting()


def against(level, user, won, ladder="party-bots"):
    match = finished(*([user, stand_in()] if won else [stand_in(), user]), ladder=ladder)
    Seat.objects.filter(match=match).exclude(user=user).update(user=None, bot=level)
    return match


def stand_in():
    return bots(f"stand-in-{Match.objects.count()}")[0]


def test_a_lone_bot_account_gets_an_anchor_after_the_wait_and_a_person_never_does():
    (hal,), (ann,) = bots("hal"), players("ann")
    assert alone(hal, waited=anchoring.WAIT_SECONDS / 4) is None
    assert alone(ann, waited=100) is None
    (match,) = seated([hal], waited=0)
    assert (match.ladder, match.status, levels(match)) == ("party-bots", Status.RUNNING, ["basic"])


@pytest.mark.parametrize(("mu", "level"), [(600, "random"), (1790, "basic"), (1810, "strong")])
def test_the_nearest_level_fills_the_table(mu, level):
    (hal,) = bots("hal")
    Rating.objects.create(user=hal, ladder="classic-bots", mu=mu, sigma=50, matches=50)
    assert levels(alone(hal, "classic", 4)) == [level] * 3


def test_bot_accounts_that_can_play_each_other_do():
    both = bots("hal", "eliza")
    for each in both:
        queue.join(each, "party", 2)
    first, second = seated(both)
    assert (first, levels(first)) == (second, [])


def test_a_pair_stays_one_team_and_one_who_awaits_a_partner_is_not_seated():
    ladder = publishing.publish("Pairs", read_rules({"team_size": 2})).key
    hal, eliza, r2 = bots("hal", "eliza", "r2")
    for one, other in ((hal, eliza), (eliza, hal), (r2, hal)):
        queue.join(one, ladder, None, other)
    match, same, none = seated([hal, eliza, r2])
    assert (same, none, match.ladder) == (match, None, f"{ladder}-bots")
    assert [seat.number for seat in match.seats.exclude(user=None)] in ([0, 2], [1, 3])


def test_a_table_of_ones_own_with_a_built_in_bot_stays_unrated():
    match = lobby.create(*bots("hal"), 2, ladders.PARTY.rules, bots=["random"], rated=True)
    assert (match.status, match.ladder) == (Status.RUNNING, "")


def test_an_account_has_one_such_match_at_a_time_and_the_site_only_so_many(monkeypatch):
    monkeypatch.setattr(anchoring, "MOST_MATCHES", 2)
    hal, eliza, r2 = bots("hal", "eliza", "r2")
    first = alone(hal)
    Ticket.objects.all().delete()
    assert alone(hal, "classic") is None
    assert alone(eliza) is not None
    assert alone(r2, size=3) is None
    lobby.leave(first, hal)
    assert [match is not None for match in seated([hal, r2])] == [True, False]


@pytest.mark.parametrize(("size", "after"), [(2, 1491), (4, 1483)])
def test_quitting_is_rated_as_last(size, after):
    (hal,) = bots("hal")
    match = alone(hal, size=size)
    lobby.leave(match, hal)
    sweep.handle_due()
    rate(match)
    assert [(each.user, each.rating) for each in Rating.objects.all()] == [(hal, after)]


def time_out_until_paused(match_id):
    while not (table := (yield from loading.latest(match_id))[0]).state.paused:
        assert (yield play.must_accept(match_id, table, Command("timeout"), table.state.due))


def test_falling_silent_is_rated_as_quitting_but_a_pause_by_staff_is_left_alone():
    hal, eliza = bots("hal", "eliza")
    silent, stopped = alone(hal, "classic"), alone(eliza)
    play.submit_blocking(stopped.id, Command("pause"))
    run(time_out_until_paused(silent.id))
    anchoring.resign_absent()
    rate(silent)
    assert [(each.user, each.rating) for each in Rating.objects.all()] == [(hal, 1491)]
    assert play.state_of(stopped.id).paused == "organiser"


def test_an_anchor_never_moves_and_a_void_and_a_rebuild_agree():
    hal, eliza = bots("hal", "eliza")
    played = [against("strong", hal, True), against("random", hal, False), against("strong", eliza, True)]
    finished(hal, eliza, ladder="party-bots")
    rating.rate_waiting()
    before = numbers()
    gains = [round(change[-3] - change[1]) for change in before[1]]
    assert gains[0] == gains[2] > 9
    assert gains[1] < -gains[0]
    computing.compute("party-bots", None)
    assert numbers() == before
    voiding.void(played[1], *players("staff"), "A test")
    computing.recompute_stretch("party-bots", None, 2)
    voided = numbers()
    computing.compute("party-bots", None)
    assert numbers() == voided != before


def test_an_account_as_good_as_an_anchor_comes_to_its_rating():
    rng, skill, strong = Random(1), Skill(), anchors.skill("party-bots", "strong")
    for _ in range(2000):
        anchor = anchors.skill("party-bots", anchors.nearest("party-bots", skill.mu))
        won = rng.random() < RATER.chance(strong, anchor)
        skill, _ = RATER.rate([Finish(skill, 2 - won), Finish(anchor, 1 + won)])
    assert abs(skill.mu - strong.mu) < 2 * skill.sigma


def test_the_page_the_api_and_the_manual_show_the_anchors(client):
    party, classic = anchors.ratings("party-bots"), anchors.ratings("classic-bots")
    page = client.get("/ladder/?ladder=party-bots").text
    manual = (Path(__file__).parents[2] / "docs/ratings.md").read_text("utf-8")
    for level, fixed in party.items():
        assert f"{BOT_NAMES[level]}</span><strong>{fixed}<" in page
        assert f"| `{level}` | {fixed} | {classic[level]} |" in manual
    assert 'id="anchors"' not in client.get("/ladder/?ladder=party").text
    client.force_login(*players("ann"))
    assert [client.get(f"/api/v1/ladders/{each}/").json()["anchors"] for each in ("party-bots", "party")] == [party, {}]
