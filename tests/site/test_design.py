from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
import segno
from django import forms
from django.template import engines
from django.template.loader import render_to_string
from django.test import Client, RequestFactory

from matches.accounts.models import User
from matches.models import Seat


def draw(source, **context):
    request = RequestFactory().get("/", headers={"Host": "club.test:8000"})
    return engines["django"].from_string("{% load design %}" + source).render(context, request)


def test_a_players_name_stays_text():
    guest = User(username="guest~1", display_name="<b>Ann", is_guest=True)
    page = draw("{% player who %}{% avatar who %}", who=guest)
    assert "&lt;b&gt;Ann" in page
    assert ">&lt;</span>" in page


@pytest.mark.parametrize(
    ("who", "label", "linked"),
    [
        (User(username="小明"), None, True),
        (User(username="robo", is_bot=True), "Bot", True),
        (User(username="guest~1", display_name="Ann", is_guest=True), "Guest", False),
        (Seat(bot="basic", shown_as="bolt"), "Basic bot", False),
    ],
)
def test_bots_and_guests_are_labelled_and_only_accounts_are_linked(who, label, linked):
    page = draw("{% player who %}", who=who)
    assert [word for word in ("Bot", "Basic bot", "Guest") if f">{word}<" in page] == ([label] if label else [])
    assert ("<a href" in page) == linked


def test_a_qr_code_holds_the_address_that_the_reader_used():
    expected = segno.make_qr("http://club.test:8000/m/abc/", error="m").svg_inline(border=4)
    assert expected.split(' d="')[1] in draw("{% qr_code '/m/abc/' %}")


def test_a_time_is_sent_in_utc_for_the_browser_to_localise():
    moment = datetime(2030, 1, 2, 8, 0, tzinfo=ZoneInfo("Asia/Shanghai"))
    assert 'datetime="2030-01-02T00:00:00+00:00"' in draw("{% local_time moment %}", moment=moment)


def test_a_fields_error_is_tied_to_its_input():
    class Form(forms.Form):
        seats = forms.IntegerField(max_value=10)

    page = str(Form({"seats": "11"}))
    assert 'aria-describedby="id_seats_error"' in page
    assert 'class="field-error" id="id_seats_error"' in page


def test_the_server_error_page_needs_neither_a_request_nor_the_database():
    assert "We dropped the cards" in render_to_string("500.html")


def test_a_missing_page_leads_home(client, db):
    answer = client.get("/no-such-page/")
    assert answer.status_code == 404
    assert "Back to the tables" in answer.text


def test_a_form_without_its_token_says_what_to_do(db):
    answer = Client(enforce_csrf_checks=True).post("/language/", {"language": "en"})
    assert answer.status_code == 403
    assert "reload the page" in answer.text
