import re
from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image, ImageChops, ImageColor

from matches.clubhouse import app_icons
from tests.clubhouse.test_settings import picture, save


def opened(content):
    return Image.open(BytesIO(content))


@pytest.mark.parametrize("access", ["public", "members"])
def test_a_phone_with_no_cookie_gets_the_clubs_name_and_logo(staff, client, settings, access):
    before = client.get("/site.webmanifest").json()
    save(staff, own_name='R&D "牌"', logo=SimpleUploadedFile("a.png", picture(colour="blue")))
    settings.UNO_ACCESS = access
    page = client.get("/accounts/login/").text
    manifest = client.get(re.search('rel="manifest" href="(.*?)"', page)[1]).json()
    assert (before["name"], manifest["name"]) == ("UNO Club", 'R&D "牌"')

    apple = {"src": re.search('rel="apple-touch-icon" href="(.*?)"', page)[1], "sizes": "180x180"}
    for listed in [*manifest["icons"], apple]:
        icon = opened(client.get(listed["src"]).content)
        assert f"{icon.width}x{icon.height}" == listed["sizes"]
        assert icon.getpixel((icon.width // 2, icon.height // 2)) == (0, 0, 255)
        assert listed not in before["icons"]


@pytest.mark.django_db
def test_a_round_mask_cuts_nothing_off_the_sites_own_logo(client):
    icon = opened(client.get("/club/icon-maskable.png").content)
    left, top, right, bottom = ImageChops.difference(icon, Image.new("RGB", icon.size, app_icons.FELT)).getbbox()
    assert 200 < abs(complex(right - left, bottom - top)) <= 0.8 * 512
    assert client.get("/club/icon-9999.png").status_code == 404


@pytest.mark.parametrize(
    ("size", "colour", "ground"),
    [
        ((64, 64), (255, 255, 255, 200), app_icons.FELT),
        ((64, 64), (0, 0, 0, 200), app_icons.PAPER),
        ((64, 64), (0, 0, 0, 0), app_icons.PAPER),
        ((256, 1), (255, 0, 0, 255), "red"),
    ],
)
def test_any_logo_gets_a_ground_that_shows_it(size, colour, ground):
    drawn = app_icons.draw(picture(mode="RGBA", size=size, colour=colour), app_icons.SHAPES["apple"])
    assert opened(drawn).getpixel((0, 0)) == ImageColor.getrgb(ground)
