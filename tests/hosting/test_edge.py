"""Limits on what a request may carry."""

import asyncio
import socket

import httpx
import pytest
from django.conf import settings

from uno_site import edge

LIMIT = settings.UNO_BODY_LIMIT


def test_a_stated_length_over_the_limit_is_refused_before_any_of_the_body_is_sent(live_site):
    with socket.create_connection(("127.0.0.1", live_site.port), timeout=30) as client:
        client.sendall(b"POST /api/v1/matches/ HTTP/1.1\r\nHost: a\r\nContent-Length: 9000000000\r\n\r\n")
        assert client.recv(100).startswith(b"HTTP/1.1 413")


def test_a_chunked_body_is_refused_once_it_passes_the_limit(live_site):
    response = live_site.api().post("accounts/", content=(b" " * 1024 for _ in range(LIMIT // 1024 + 1)))
    assert (response.status_code, response.json()["code"]) == (413, "too_large")
    assert "64" in response.json()["message"]


def test_a_chunked_body_within_the_limit_is_read_whole(live_site):
    chunks = iter([b'{"username": "chunky", ', b'"password": "seven red cards"}'])
    response = live_site.api().post("accounts/", content=chunks, headers={"Content-Type": "application/json"})
    assert response.status_code == 201, response.text


def test_a_body_at_the_limit_is_read(live_site):
    response = live_site.api().post(
        "accounts/", content=b"{}".ljust(LIMIT), headers={"Content-Type": "application/json"}
    )
    assert response.status_code == 400


def test_a_page_explains_the_limit_in_the_reader_s_language(live_site):
    response = httpx.post(live_site.url, content=b" " * (LIMIT + 1), headers={"Accept-Language": "zh-CN"})
    assert response.status_code == 413
    assert "太大" in response.text


@pytest.mark.parametrize("path", ["/m/a%00b/", "/?q=%00", "/static/%00", "/api/v1/matches/?after=%00"])
def test_an_address_with_a_nul_is_refused(live_site, path):
    assert httpx.get(live_site.url + path).status_code == 400


def test_a_body_that_never_arrives_is_given_up_on(monkeypatch):
    monkeypatch.setattr(edge, "BODY_SECONDS", 0)
    sent = asyncio.Queue()
    scope = {"type": "http", "method": "POST", "path": "/api/v1/matches/", "query_string": b"", "headers": []}
    asyncio.run(edge.guard(handler=None, inner=None)(scope, asyncio.Queue().get, sent.put))
    assert sent.get_nowait()["status"] == 408
