import pytest
from django.utils import timezone, translation

from engine.analysis.shapes import REASONS, accuracy, given_away, sums_of
from matches.analysis import brief, verdict, wording
from matches.analysis.models import SeatAnalysis
from matches.analysis.services import analyses
from matches.analysis.templatetags.analysis import chances_given_away
from matches.privacy import services as privacy
from tests.luck.conftest import analysed, store_analysis

FACTS = {"card": "G5", "seat": 1, "cards": 2, "colour": "R", "other_colour": "B", "held": 3, "other_held": 0}
FACTS["other_card"] = "Y5"


@pytest.mark.parametrize("language", ["en", "zh-hans"])
def test_every_reason_has_words_and_a_size(language):
    with translation.override(language):
        for code, names in REASONS.items():
            for yours in (True, False):
                reason = {"code": code, "facts": {name: FACTS[name] for name in names}}
                text = wording.explanation(reason, 0.41, 0.29, ["甲", "乙"], yours=yours)
                assert [part in text for part in ("41%", "29%", "G5")] == [True, True, False]
                assert any(map(str.islower, text)) == (language == "en"), text


def test_a_reason_reads_as_a_sentence():
    reason = {"code": "spent_only_wild", "facts": {"card": "WW", "seat": 1, "cards": 2}}
    assert wording.explanation(reason, 0.41, 0.29, ["Ann", "Bob"], yours=True) == (
        "This spent your only wild with the next player on 2 cards: 41% fell to 29%."
    )


@pytest.mark.parametrize(
    ("won", "choices", "answer"),
    [
        (5, [2, 0], "even"),
        (3, [0.2, 0.2], "bad_luck"),
        (3, [0.8, 0.2], "both"),
        (3, [1.5, 0.2], "play"),
        (7, [1.5, 0.2], "good_luck"),
        (7, [0.2, 1.5], "play"),
    ],
)
def test_the_verdict_weighs_choices_against_the_result(won, choices, answer):
    luck = [{"rounds": 10, "won": won, "fair": 5, "deals": 0, "choices": each} for each in choices]
    assert verdict.of(0, luck, [[0], [1]], None).answer == answer


@pytest.mark.parametrize(
    ("won", "places", "answers"),
    [
        ([2, 2], [1, 2], ["points", "points"]),
        ([1, 3], [1, 2], ["points", "points"]),
        ([2, 2], [1, 1], ["even", "even"]),
        ([1, 3], None, ["bad_luck", "good_luck"]),
        ([3, 2, 1], [1, 3, 2], ["good_luck", "even", "bad_luck"]),
        ([3, *[0] * 9], [1, *[2] * 9], ["good_luck", *["bad_luck"] * 9]),
    ],
)
def test_the_verdict_agrees_with_who_won_the_match(won, places, answers):
    luck = [{"won": each, "fair": sum(won) / len(won), "deals": 0, "choices": 0} for each in won]
    sides = [[seat] for seat in range(len(won))]
    assert [verdict.of(seat, luck, sides, places).answer for (seat,) in sides] == answers


def test_partners_are_dealt_and_give_away_together():
    luck = [{"won": 3, "fair": 5, "deals": -each, "choices": each} for each in (0, 0.25, 2, 0.25)]
    assert verdict.of(0, luck, [[0, 2], [1, 3]], None) == ("play", -2, 2, 0.5)


def test_a_long_match_has_a_short_graph():
    long = brief.of(analysed()[0] | {"chances": [0.5] * 100_000})
    assert len(long["chances"]) <= brief.MOST_POINTS < len(long["chances"]) * long["step"]


def test_the_result_page_speaks_to_each_player_of_their_own_luck(visit, new_match):
    match = store_analysis(new_match())
    for seat, name in enumerate(("ann", "bob")):
        luck, page = analysed()[seat]["luck"], visit(name).get(f"/m/{match.id}/result/").text
        assert f"You won {luck['won']} of {luck['rounds']}" in page
        assert f">{analysed()[seat]['accuracy']:.0%}<" in page
        assert f"Your choices gave away {luck['choices']:.2f}" in page
        assert f"seat={seat}&amp;list=review&amp;at={analysed()[seat]['costliest'][0]['seq'] - 1}" in page


def test_a_quarter_of_a_round_is_not_rounded_to_a_fifth(visit, new_match):
    match, luck = new_match(), {"rounds": 1, "won": 0, "fair": 0.25, "deals": -0.11}
    analyses.keep(analyses.Subject("match_id", match.id, 2), [a | {"luck": a["luck"] | luck} for a in analysed()])
    page = visit("ann").get(f"/m/{match.id}/result/").text
    assert "You won 0 of 1 round, where an even share is 0.25. Poor deals cost 0.11 rounds." in page


@pytest.mark.parametrize(("choices", "shown"), [(4, False), (5, True)])
def test_a_few_choices_show_no_accuracy(visit, new_match, choices, shown):
    match = new_match()
    few = [each | {"sums": sums_of([each["decisions"][0] | {"accuracy": 0.77}] * choices)} for each in analysed()]
    analyses.keep(analyses.Subject("match_id", match.id, 2), few)
    for path in (f"/m/{match.id}/result/", "/players/ann/"):
        assert (">77%<" in visit("ann").get(path).text) == shown


def test_a_player_with_no_mistake_is_told_so_and_offered_none(visit, new_match):
    match = new_match()
    flawless = [each | {"decisions": [], "reflexes": []} for each in analysed()]
    analyses.keep(analyses.Subject("match_id", match.id, 2), flawless)
    page = visit("ann").get(f"/m/{match.id}/result/").text
    assert [text in page for text in ("None of your choices", "costliest", "Try it again")] == [True, False, False]


def test_a_profile_adds_up_the_matches_of_its_record_in_one_query(visit, people, new_match, django_assert_num_queries):
    assert "Chances given away" not in visit().get("/players/bob/").text
    for fields in ({}, {"public": False}, {"voided_at": timezone.now()}, {"origin": "branch"}):
        store_analysis(new_match(**fields))
    new_match()
    with django_assert_num_queries(1):
        shown = chances_given_away(people["bob"])
    sums = {name: 2 * value for name, value in analysed()[1]["sums"].items()}
    mean, error = given_away(sums)
    assert (shown["matches"], shown["mean"], shown["error"]) == (2, 100 * mean, 100 * error)
    assert [shown["accuracy"], shown["accuracy_error"]] == [100 * each for each in accuracy(sums)]
    page = visit().get("/players/bob/").text
    assert "2 analysed matches" in page
    assert f">{shown['accuracy']:.0f}%<" in page


def test_a_download_has_the_users_own_figures_and_deleting_drops_them(people, new_match):
    match = store_analysis(new_match())
    (own,) = privacy.download(people["bob"])["analysis"]["seats"]
    assert (own["match"], own["luck"]) == (match.id, analysed()[1]["luck"])
    privacy.delete_account(people["bob"])
    assert list(SeatAnalysis.objects.values_list("number", flat=True)) == [0]
