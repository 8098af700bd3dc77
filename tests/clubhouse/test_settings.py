from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.test.utils import CaptureQueriesContext
from PIL import Image

from matches import club
from matches.club.models import Club
from matches.models import Match
from matches.tournaments.models import Tournament
from tests.fixtures.tables import api, rules

HOUSE = {"rules-target": 200, "rules-seven_zero": "on"}


def save(client, **fields):
    return client.post("/club/", {"rules-preset": "party", **fields})


def picture(kind="PNG", mode="RGB", size=(600, 300), colour="red", **options):
    Image.new(mode, size, colour).save(drawn := BytesIO(), kind, **options)
    return drawn.getvalue()


def test_the_name_is_in_titles_the_header_mail_and_the_admin(staff, client):
    assert "<title>UNO Club</title>" in client.get("/").text
    assert save(staff, own_name="  R&D <Cards> ").status_code == 302
    page = client.get("/ladder/").text
    assert "· R&amp;D &lt;Cards&gt;</title>" in page
    assert "<bdi>R&amp;D &lt;Cards&gt;</bdi></a>" in page
    assert "R&amp;D &lt;Cards&gt;" in staff.get("/admin/").text
    assert "UNO Club" not in page + staff.get("/admin/").text
    assert render_to_string("accounts/reset_subject.txt").strip().endswith("· R&D <Cards>")


def test_no_request_asks_for_the_settings(staff, client):
    save(staff, own_name="Acme", logo=SimpleUploadedFile("a.png", picture()))
    with CaptureQueriesContext(connection) as queries:
        assert "Acme" in client.get("/new/").text
    assert not [query for query in queries if "club_club" in query["sql"]]


def test_the_language_gives_way_only_to_a_readers_choice(staff, client):
    save(staff, language="zh-hans")
    english = {"Accept-Language": "en"}
    assert client.get("/", headers=english)["Content-Language"] == "zh-hans"
    assert client.get("/api/v1/matches/", headers=english)["Content-Language"] == "en"
    client.post("/language/", {"language": "en"})
    assert client.get("/")["Content-Language"] == "en"


def test_tables_bots_and_tournaments_start_from_the_clubs_rules_and_zone(staff, ann):
    save(staff, time_zone="Asia/Shanghai", **HOUSE)
    usual = rules(target=200, seven_zero=True).as_json()
    assert ann.get("/new/").context["rules_form"].initial == {"preset": "club", **usual}
    ann.post("/play-bots/")
    ann.post("/new/", {"seats": 2, "bots": 0, "bot": "basic", "preset": "club"})
    assert [match.rules for match in Match.objects.all()] == [usual, usual]
    form = staff.get("/tournaments/new/")
    assert form.context["rules_form"].initial["target"] == 200
    assert '<option value="Asia/Shanghai" selected>' in form.text
    assert "data-fresh" not in form.text
    made = api(staff.user).post("/api/v1/tournaments/", {"name": "Cup"}, format="json").json()
    assert (Tournament.objects.get().rules, made["time_zone"]) == (usual, "Asia/Shanghai")
    assert made["starts_at"].endswith("Z")


@pytest.mark.parametrize(
    ("kind", "mode"),
    [("PNG", "RGBA"), ("PNG", "P"), ("JPEG", "RGB"), ("JPEG", "CMYK"), ("WEBP", "RGB"), ("GIF", "P"), ("BMP", "RGB")],
)
def test_a_logo_is_drawn_again_as_a_small_png(staff, client, kind, mode):
    given = picture(kind, mode, colour=(0, 255, 255, 0) if mode == "CMYK" else "red") + b"<script>alert(1)</script>"
    save(staff, logo=SimpleUploadedFile("logo.html", given))
    assert club.current().logo_url in client.get("/").text
    served = client.get(club.current().logo_url)
    drawn = Image.open(BytesIO(served.content))
    assert (served["Content-Type"], drawn.size, b"script" in served.content) == ("image/png", (256, 128), False)
    assert drawn.getpixel((9, 9)) == pytest.approx((255, 0, 0, 255), abs=4)


def test_a_photograph_is_turned_upright_and_deep_greys_stay_grey(staff, client):
    exif = Image.Exif()
    exif[0x0112] = 6
    save(staff, logo=SimpleUploadedFile("a.jpg", picture("JPEG", exif=exif)))
    assert Image.open(BytesIO(client.get("/club/logo.png").content)).size == (128, 256)
    save(staff, logo=SimpleUploadedFile("a.png", picture(mode="I;16", colour=0x8000)))
    assert Image.open(BytesIO(client.get("/club/logo.png").content)).getpixel((9, 9)) == (128, 128, 128, 255)


@pytest.mark.parametrize(
    ("given", "said"),
    [
        (lambda: b'<svg xmlns="http://www.w3.org/2000/svg" onload="alert(1)"/>', "Export an SVG as PNG"),
        (lambda: picture()[:200], "not a whole PNG"),
        (lambda: picture() + bytes(2 * 1024 * 1024), "at most 2 MB"),
        (lambda: picture(mode="1", size=(5000, 5000), colour=0), "16 million pixels"),
    ],
)
def test_a_bad_logo_is_refused_and_the_form_keeps_what_was_typed(staff, given, said):
    page = save(staff, own_name="Acme", logo=SimpleUploadedFile("logo.png", given())).text
    assert said in page
    assert 'value="Acme"' in page
    assert not Club.objects.exists()


def test_a_logo_stays_until_it_is_removed(staff, client):
    save(staff, logo=SimpleUploadedFile("a.png", picture()))
    save(staff, own_name="Acme")
    assert client.get("/club/logo.png").status_code == 200
    save(staff, remove_logo="on")
    assert club.current().logo_url == client.get("/club/logo.png").url == static("site/logo.svg")
