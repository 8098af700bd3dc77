from dataclasses import replace

import pytest

from engine.rules import PRESETS
from matches.accounts.models import User
from matches.models import Match
from matches.tables import personal_data
from matches.tables.models import SavedPreset
from matches.tables.services.presets import MOST_PRESETS


def test_the_form_makes_the_table_that_it_describes(ann, open_table):
    match = open_table(ann, seats=5, bots=2, bot="random", preset="classic", target=200, public="on", hints="")
    assert (match.size, match.public, match.hints, match.host) == (5, True, False, ann.user)
    assert match.rules == replace(PRESETS["classic"], target=200).as_json()
    assert [seat.bot for seat in match.seats.all()] == ["", "random", "random"]


def test_a_visitor_hosts_under_a_nickname(client, db, open_table):
    host = open_table(client, nickname="小明").host
    assert (host.name, host.is_guest) == ("小明", True)


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"seats": 2, "bots": 2}, "leaves 1 for bots"),
        ({"seats": 11}, "not one of the available choices"),
        ({"seats": 10, "hand_size": 15}, "at most 10 cards"),
        ({"bot": "oracle"}, "not one of the available choices"),
        ({"nickname": " "}, "Enter a nickname"),
        ({"nickname": "a\0"}, "control characters"),
        ({"preset_name": "a\0"}, "Null characters"),
        ({"save": "1"}, "Give the preset a name"),
    ],
)
def test_a_bad_form_says_why_and_makes_neither_a_table_nor_a_guest(client, db, send_form, changes, reason):
    assert reason in send_form(client, **{"nickname": "Ann", **changes}).text
    assert not Match.objects.exists()
    assert not User.objects.exists()


@pytest.mark.parametrize("changes", [{"bots": 1}, {"target": 100}, {"seven_zero": "on"}])
def test_the_form_says_beforehand_that_a_match_will_be_unrated(ann, send_form, changes):
    assert "will be unrated" in send_form(ann, "/new/preview/", rated="on", **changes).text


def test_a_visitor_is_told_that_guests_are_unrated(client, db, send_form):
    assert "will be unrated" in send_form(client, "/new/preview/", rated="on").text


def test_another_clock_and_no_hints_are_still_rated(ann, send_form):
    assert "will be rated" in send_form(ann, "/new/preview/", rated="on", turn_seconds=10, hints="").text


def test_a_saved_preset_makes_a_table_with_its_rules(ann, send_form, open_table):
    send_form(ann, save="1", preset_name="Fridays", seven_zero="on")
    assert not Match.objects.exists()
    match = open_table(ann, preset=SavedPreset.objects.get(name="Fridays").key)
    assert match.rules == replace(PRESETS["party"], seven_zero=True).as_json()


def test_saving_a_preset_leads_to_the_form_as_it_was(ann, send_form):
    page = ann.get(send_form(ann, save="1", preset_name="Fridays", seven_zero="on", seats=6).url)
    form, rules_form = page.context["form"], page.context["rules_form"]
    assert (form["seats"].value(), form["preset_name"].value(), form.errors) == ("6", None, {})
    assert (rules_form["preset"].value(), rules_form.rules().seven_zero) == (SavedPreset.objects.get().key, True)


def test_saving_under_the_same_name_replaces_the_preset(ann, send_form):
    send_form(ann, save="1", preset_name="Fridays", target=100)
    send_form(ann, save="1", preset_name="Fridays", target=200)
    assert SavedPreset.objects.get().rules["target"] == 200


def test_only_its_owner_sees_or_deletes_a_preset(ann, bob, send_form):
    send_form(ann, save="1", preset_name="Fridays")
    key = SavedPreset.objects.get().key
    bob.post("/new/forget-preset/", {"preset": key})
    assert "Fridays" not in bob.get("/new/").text
    assert "Fridays" in ann.get("/new/").text
    ann.post("/new/forget-preset/", {"preset": key})
    assert not SavedPreset.objects.exists()


def test_one_preset_too_many_is_refused_with_the_limit(ann, send_form):
    SavedPreset.objects.bulk_create(SavedPreset(user=ann.user, name=str(n), rules={}) for n in range(MOST_PRESETS))
    assert f"You can keep {MOST_PRESETS} presets" in send_form(ann, save="1", preset_name="More").text


def test_presets_are_downloaded_and_erased_with_the_account(ann, send_form):
    send_form(ann, save="1", preset_name="Fridays")
    assert [preset["name"] for preset in personal_data.download(ann.user)["saved_presets"]] == ["Fridays"]
    personal_data.erase(ann.user)
    assert not SavedPreset.objects.exists()
