"""Feishu, DingTalk and WeChat, against a stand-in that answers what allauth reads. It checks our wiring alone."""

import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import parse_qs, urlsplit

import pytest
from django.contrib.auth import get_user

from tests.fixtures.settings import read_settings

ANSWER = {
    "code": 0,
    "app_access_token": "a",
    "data": {"access_token": "a", "open_id": "1", "name": "Ann"},
    "accessToken": "a",
    "refreshToken": "r",
    "expireIn": 60,
    "openId": "1",
    "nick": "Ann",
    "access_token": "a",
    "openid": "1",
    "nickname": "Ann",
}
ADDRESSES = [
    "feishu.client.FeishuOAuth2Client.app_access_token_url",
    "feishu.views.FeishuOAuth2Adapter.access_token_url",
    "feishu.views.FeishuOAuth2Adapter.user_info_url",
    "dingtalk.views.DingTalkOAuth2Adapter.access_token_url",
    "dingtalk.views.DingTalkOAuth2Adapter.profile_url",
    "weixin.views.WeixinOAuth2Adapter.access_token_url",
    "weixin.views.WeixinOAuth2Adapter.profile_url",
]


class StandIn(BaseHTTPRequestHandler):
    def do_GET(self):
        self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.send_response(200)
        self.end_headers()
        self.wfile.write(json.dumps(ANSWER).encode())

    do_POST = do_GET


@pytest.fixture(autouse=True)
def stand_in(monkeypatch):
    monkeypatch.setenv("no_proxy", "*")
    with HTTPServer(("127.0.0.1", 0), StandIn) as server:
        for address in ADDRESSES:
            monkeypatch.setattr(f"allauth.socialaccount.providers.{address}", f"http://127.0.0.1:{server.server_port}")
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield
        server.shutdown()


@pytest.mark.parametrize(
    ("name", "host", "code"),
    [
        ("Feishu", "open.feishu.cn", "code"),
        ("DingTalk", "login.dingtalk.com", "authCode"),
        ("WeChat", "open.weixin.qq.com", "code"),
    ],
)
def test_two_settings_give_a_button_that_signs_in(client, db, settings, name, host, code):
    environment = {f"UNO_{name.upper()}_CLIENT_ID": "uno", f"UNO_{name.upper()}_SECRET": "secret"}
    settings.UNO_PROVIDERS, settings.UNO_ACCESS = read_settings("accounts", **environment)["UNO_PROVIDERS"], "members"
    assert f"Continue with {name}" in client.get("/accounts/login/").text
    there = urlsplit(client.post(f"/accounts/company/{name.lower()}/").url)
    asked = {key: value for key, (value,) in parse_qs(there.query).items()}
    assert (there.netloc, asked["redirect_uri"]) == (
        host,
        f"http://testserver/accounts/company/{name.lower()}/callback/",
    )
    client.get(asked["redirect_uri"], {code: "1", "state": asked["state"]})
    assert get_user(client).username == "Ann"
