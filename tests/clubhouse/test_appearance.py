import pytest
from django.contrib.staticfiles import finders
from django.templatetags.static import static

from matches.accounts.faces import FACES
from matches.privacy import services as privacy
from matches.service import lobby
from tests.fixtures.tables import api, rules, url


def choose(client, name="", **fields):
    return client.post("/accounts/appearance/", {"display_name": name, **fields})


def test_a_name_and_a_face_show_on_pages_and_in_the_roster(ann, bob):
    assert choose(ann, " Ann  <Lee> ", face="fox").status_code == 302
    match = lobby.create(ann.user, 2, rules())
    for page in (bob.get("/players/ann/"), bob.get("/"), bob.get(match.get_absolute_url())):
        assert "Ann &lt;Lee&gt;" in page.text
        assert static("faces/fox.svg") in page.text
    assert "@ann" in bob.get("/players/ann/").text
    player = api().get(url(match)).json()["table"]["players"][0]
    assert (player["name"], player["username"], player["face"]) == ("Ann <Lee>", "ann", "fox")
    choose(ann)
    assert "faces/" not in bob.get("/players/ann/").text


def test_only_a_built_in_face_can_be_chosen_and_each_has_its_picture(ann):
    assert choose(ann, face="../site/logo").status_code == 200
    assert all(finders.find(f"faces/{face}.svg") for face in FACES)


@pytest.mark.parametrize(
    "name",
    ["bob", "B O B", "Ｂob", "b0b", "Вов", "bоb.", "bob\u200d", "bob\ufe0f", "BiII_Turner", "Bill Tumer", "王一"],
)
def test_nobody_can_pass_for_another_member(ann, bob, member, name):
    member("wang", display_name="王ー")
    member("вов")
    choose(bob, "Bill Turner")
    assert "one that looks like it" in choose(ann, name).text


@pytest.mark.parametrize("name", ["ANN", "Bobby", "Bob (Sales)", "王二", "Guest", "🦊"])
def test_other_names_are_free(ann, bob, member, name):
    member("wang", display_name="王一")
    member("passing", is_guest=True, display_name="Guest")
    assert choose(ann, name).status_code == 302


def test_nobody_can_sign_up_as_another_members_display_name(ann, client):
    choose(ann, "The Boss")
    page = client.post("/accounts/signup/", {"username": "the_b0ss", "password": "seven red cards"})
    assert "one that looks like it" in page.text


def test_they_go_with_the_account(ann):
    choose(ann, "Annie", face="owl", hidden="on")
    ann.user.refresh_from_db()
    assert privacy.download(ann.user)["account"].items() >= {"face": "owl", "appears_offline": True}.items()
    privacy.delete_account(ann.user)
    assert (ann.user.face, ann.user.display_name) == ("", "")
