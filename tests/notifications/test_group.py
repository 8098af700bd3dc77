import json
import logging
import re
import threading
from datetime import UTC, datetime, timedelta
from urllib.parse import urlsplit

import pytest
from django.utils import timezone
from requests.adapters import HTTPAdapter

from matches.club import copy
from matches.club.models import Club
from matches.ladder.services import seasons
from matches.notifications.markup import inert
from matches.notifications.services import group_news, letters
from matches.outbox import services as outbox
from matches.outbox.models import Chat, Kind, Message
from matches.service import lobby
from matches.tournaments.services import entries, planning, rounds
from tests.fixtures.receivers import Receiver
from tests.fixtures.site import wait_for
from tests.fixtures.tables import move, player, rules
from tests.ladder.results import finished, players

HOSTILE = '@everyone <!channel> <at user_id="all">a</at> [b](http://c.org) *d* _e_ `f` &lt;'


def open_table(name="Ann", seats=3, **options):
    return lobby.create(player(display_name=name), seats, rules(), **options)


def cup(**settings):
    start = datetime(2030, 3, 1, 11, 30, tzinfo=UTC)
    usual = {"name": "Cup", "rules": rules().as_json(), "starts_at": start, "time_zone": "Asia/Shanghai"}
    return planning.create(player(is_staff=True), usual | settings)


def test_a_table_that_wants_players_is_told_once_without_its_invitation(chat, work):
    match = open_table()
    work()
    assert chat.said == []
    work(3)
    work(60)
    assert chat.said == [
        f"Ann is waiting for 2 more players: Party to 500, 30 seconds a turn. http://testserver/m/{match.id}/"
    ]


@pytest.mark.parametrize(
    ("options", "name", "aim"),
    [({"rounds": 3}, "Party", "3 rounds"), ({"scoring": "elimination"}, "House rules", "out at \N{MINUS SIGN}500")],
)
def test_the_news_and_the_lobby_say_how_a_match_ends(chat, work, client, options, name, aim):
    lobby.create(player(), 3, rules(**options))
    work(3)
    assert f": {name}, {aim}, 30 seconds a turn." in chat.said[0]
    assert aim in client.get("/").text


def test_a_table_that_is_private_full_closed_or_a_rematch_is_no_news(chat, work):
    open_table(public=False)
    open_table(bots=["basic", "basic"])
    lobby.leave(closed := open_table(), closed.host)
    lobby.join(filled := open_table(seats=2), player())
    move(filled, 1, "resign")
    lobby.rematch(filled, filled.host)
    work(60)
    assert chat.tried == []
    assert not outbox.unsent().exists()


def test_a_tournaments_opening_start_and_podium(chat, work):
    tournament, staff = cup(rounds=2, table_size=2), player(is_staff=True)
    for name in ("Ann", "@Bo"):
        entries.enter_guest(tournament, staff, name)
    work()
    for number in (1, 2):
        rounds.draft(tournament, staff)
        match = rounds.start(tournament, staff, number).tables.get().match
        move(match, match.seats.get(user__display_name="@Bo").number, "resign")
        work(60)
    rounds.finish(tournament, staff)
    work(60)
    link = f"http://testserver/tournaments/{tournament.pk}/"
    assert chat.said == [
        f"“Cup” is open for registration. It starts on March 1 19:30 (Asia/Shanghai). {link}",
        f"“Cup” has started. {link}",
        f"“Cup” has finished. 🥇 Ann 🥈 ＠Bo {link}",
    ]


def test_a_seasons_end_is_told_once_with_its_busiest_ladder(chat, work):
    season, (ann, bo, cy, di) = seasons.open_season("Spring"), players("ann", "bo", "cy", "di")
    finished(di, cy)
    finished(ann, bo, cy, di, ladder="classic")
    for _ in range(2):
        seasons.close_season(season)
        work(60)
    link = f"http://testserver/ladder/?ladder=classic&season={season.pk}"
    assert chat.said == [f"The season “Spring” has ended. Classic: 🥇 ann 🥈 bo 🥉 cy {link}"]


def test_the_group_hears_the_clubs_language(chat, work):
    Club.objects.create(language="zh-hans")
    copy.expire()
    open_table()
    work(3)
    assert chat.said[0].startswith("Ann 的牌桌还差 2 人")


def test_a_burst_shares_one_message_and_loses_no_other_news(chat, work):
    cup(name="First")
    work()
    for _ in range(20):
        open_table()
    cup(name="Second")
    work(3)
    assert len(chat.said) == 1
    work(10)
    (_, burst) = chat.said
    assert [line.split(".")[0] for line in burst.splitlines()] == [
        "“Second” is open for registration",
        "20 tables are waiting for players",
    ]


def test_a_chat_that_fails_is_retried_alone_and_its_address_is_not_logged(chat, work, settings, caplog):
    caplog.set_level(logging.DEBUG)
    with Receiver() as failing:
        failing.status = 500
        settings.UNO_NOTIFY_URLS = [failing.url, chat.url]
        cup()
        for seconds, tries in [(0, 1), (0, 1), (2, 2), (2, 2), (2, 3)]:
            work(seconds)
            assert len(failing.tried) == tries
        failing.status = 200
        work(8)
        work(600)
        assert (len(failing.said), len(chat.said)) == (1, 1)
    assert "was not delivered" in caplog.text
    assert "hunter2" not in caplog.text


def test_a_chat_that_hangs_holds_up_no_other(chat, work, settings):
    def wake_once_the_other_has_heard():
        wait_for(lambda: chat.taken and hanging.tried, seconds=20)
        hanging.awake.set()

    with Receiver() as hanging:
        hanging.awake.clear()
        settings.UNO_NOTIFY_URLS = [*(f"{hanging.url}{number}" for number in range(5)), chat.url]
        cup()
        threading.Thread(target=wake_once_the_other_has_heard).start()
        work()
    # In turn, the hanging ones would have timed out before the other heard.
    assert list(Message.objects.values_list("outcome", "failures")) == [("sent", 0)] * 6


def test_the_backlog_is_a_metric_until_it_is_given_up(chat, work, client, settings):
    settings.UNO_METRICS_TOKEN, chat.status = "key", 500
    cup()
    for days, waiting in [(0, 1), (1, 0)]:
        Message.objects.update(created_at=timezone.now() - timedelta(days=days))
        work(600)
        metrics = client.get("/metrics", headers={"Authorization": "Bearer key"}).text
        assert f'uno_outbox_waiting{{channel="chat"}} {waiting}.0' in metrics


def test_a_fault_in_the_wording_is_logged_without_its_text_and_loses_nothing(chat, work, monkeypatch, caplog):
    def throw(message):
        raise ValueError(chat.url)

    cup()
    with monkeypatch.context() as patch:
        patch.setitem(group_news.WORDS, Kind.TOURNAMENT_OPEN, throw)
        work()
    assert "ValueError" in caplog.text
    assert "hunter2" not in caplog.text
    work(2)
    assert len(chat.said) == 1


# Each service's address, and where its own format has the text.
DIALECTS = {
    "slack://T1JJ3T3L2/A1BRTD4JD/TIiajkdnlazkcOXrIdevi7FQ": lambda sent: sent["attachments"][0]["text"],
    f"discord://{'1' * 24}/{'t' * 64}": lambda sent: sent["content"],
    "workflows://teams.invalid/643e69f8/KODuebWb": lambda sent: sent["attachments"][0]["content"]["body"][-1]["text"],
    "feishu://abc123": lambda sent: sent["content"]["text"],
    "lark://abc123": lambda sent: sent["content"]["text"],
    "wecombot://abc123": lambda sent: sent["text"]["content"],
    "dingtalk://abc123": lambda sent: sent["text"]["content"],
    "mmosts://chat.invalid/abc123": lambda sent: sent["text"],
    "tgram://123456789:abcdefg_hijklmnop/100": lambda sent: sent["text"],
}


@pytest.mark.parametrize("url", DIALECTS, ids=lambda url: url.partition(":")[0])
def test_a_name_stays_text_in_each_services_own_format(chat, work, settings, monkeypatch, url):
    send = HTTPAdapter.send

    def to_loopback(adapter, request, **options):
        request.url = f"http://{chat.host}{urlsplit(request.url).path}"
        return send(adapter, request, **options)

    monkeypatch.setattr(HTTPAdapter, "send", to_loopback)
    settings.UNO_NOTIFY_URLS = [url]
    Club.objects.create(own_name="@here <!here>")
    copy.expire()
    settings.UNO_PUBLIC_URL = "https://uno-club.example.org"
    link = f"{settings.UNO_PUBLIC_URL}/tournaments/{cup(name=HOSTILE).pk}/"
    work()
    (request,) = chat.taken
    sent = json.loads(request.body)
    text = DIALECTS[url](sent)
    assert Message.objects.get().outcome == "sent"
    assert link in text
    assert "＠everyone" in text
    assert not re.search(r"[@<>\[\]*`\\]|_e_|://|&lt|c\.org", text.replace(f"[{link}]", "").replace(link, ""))
    assert not re.search(r"@here|<!|mention", json.dumps(sent))


@pytest.mark.parametrize("name", ["ann_lee", "R&D Cup #3 (19:30)", "小明", "J. R. O'Neil", "v2.0", "👩‍👩‍👧"])
def test_an_ordinary_name_is_left_alone(name):
    assert inert(name) == name


def test_a_name_cannot_begin_a_line_or_turn_one_round():
    assert inert("# a\n> b\u202e :smile: (met)all") == "＃ a ＞ b ：smile: （met)all"


def test_staff_choose_the_news_and_send_a_test_but_see_no_address(chat, work, client):
    client.force_login(player(is_staff=True))
    assert client.get("/club/chats/").text.count(" checked") == 5
    cup()
    client.post("/club/chats/", {"kinds": ["table_open"]})
    cup()
    for _ in range(2):
        client.post("/club/chats/test/")
    work()
    assert chat.said == ["This is a test. The club's news will arrive here. http://testserver/"]
    assert "Last delivered" in client.get("/club/chats/").text
    chat.status = 404
    client.post("/club/chats/test/")
    work()
    page = client.get("/club/chats/").text
    assert "refused the message" in page
    assert "hunter2" not in page
    assert chat.host not in page


@pytest.mark.parametrize("url", ["wecombot://abc123", "dingtalk://abc123"])
def test_a_service_whose_refusals_look_like_success_is_not_said_to_have_delivered(client, settings, url):
    settings.UNO_NOTIFY_URLS = [url]
    client.force_login(player(is_staff=True))
    client.post("/club/chats/test/")
    letters.record_sent([Message.objects.get().pk])
    page = client.get("/club/chats/").text
    assert "Look in the chat" in page
    assert "Last delivered" not in page


def test_a_superuser_adds_and_removes_a_chat(chat, work, client, settings):
    settings.UNO_NOTIFY_URLS = []
    client.force_login(player(is_staff=True, is_superuser=True))
    for bad in ("nosuch://hunter2", "", "hunter2", f"{chat.url} {chat.url}", "json://\0"):
        page = client.post("/club/chats/add/", {"url": bad}, follow=True).text
        assert "not one address" in page
        assert "hunter2" not in page
    for _ in range(2):
        assert "hunter2" not in client.post("/club/chats/add/", {"url": f" {chat.url}\n"}, follow=True).text
    cup()
    work()
    cup()
    client.post(f"/club/chats/{outbox.key_of(chat.url)}/remove/")
    work(60)
    assert (len(chat.said), Chat.objects.count(), outbox.unsent().count()) == (1, 0, 0)


def test_an_address_that_apprise_does_not_know_is_shown_as_such(work, client, settings):
    settings.UNO_NOTIFY_URLS = ["nosuch://hunter2"]
    cup()
    work()
    client.force_login(player(is_staff=True))
    assert "not one that can be used" in client.get("/club/chats/").text
    assert not outbox.unsent().exists()
