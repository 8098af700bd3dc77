"""The files in deploy/, and what a slim image lacks."""

import re
import socket
import ssl
import subprocess
import zoneinfo
from contextlib import ExitStack

import httpx
import yaml

from matches.tournaments.services import planning
from tests.fixtures.servers import Nginx
from tests.fixtures.site import ROOT, free_port, wait_for

DEBIAN = "worker_processes 1;\nevents {\n\tworker_connections 768;\n}\n"


def test_compose_overrules_no_setting_in_the_env_file():
    services = yaml.safe_load((ROOT / "deploy/compose.yaml").read_text())["services"].values()
    given = [pair for service in services if "env_file" in service for pair in service["environment"].items()]
    assert "UNO_TRUSTED_PROXIES" in dict(given)
    assert [name for name, value in given if not value.startswith(f"${{{name}:")] == []


def test_nginx_logs_a_failure_without_the_keys_in_its_address(tmp_path):
    with Nginx(tmp_path, [free_port(), free_port()]) as nginx:
        tls = ssl.create_default_context(cafile=nginx.certificate)
        with httpx.Client(verify=tls, trust_env=False, headers={"Referer": "https://localhost/?key=hunter2"}) as client:
            assert client.get(f"{nginx.url}/tournaments/card/hunter2/?key=hunter2").status_code == 502
            assert client.post(f"{nginx.url}/uploads/?key=hunter2", content=bytes(100_000)).is_server_error
        wait_for(lambda: " POST " in (tmp_path / "uno-failures.log").read_text(), "the log")
    assert [log.name for log in tmp_path.glob("*.log") if "hunter2" in log.read_text()] == []


def test_with_the_manual_s_change_nginx_holds_more_sockets_than_debian_s_384(tmp_path):
    script = re.search(r"sed -i '(.*)' /etc/nginx/nginx.conf", (ROOT / "docs/hosting.md").read_text())[1]
    top = subprocess.run(["sed", script], input=DEBIAN, capture_output=True, text=True, check=True).stdout
    with ExitStack() as stack:
        web = stack.enter_context(socket.create_server(("127.0.0.1", 0)))
        web.settimeout(10)
        nginx = stack.enter_context(Nginx(tmp_path, [web.getsockname()[1]] * 2, top))
        tls = ssl.create_default_context(cafile=nginx.certificate)
        for _ in range(420):
            phone = tls.wrap_socket(socket.create_connection(("127.0.0.1", nginx.port)), server_hostname="localhost")
            stack.enter_context(phone).sendall(b"GET /ws/ HTTP/1.1\r\nHost: localhost\r\nUpgrade: websocket\r\n\r\n")
            assert stack.enter_context(web.accept()[0]).recv(8) == b"GET /ws/"


def test_the_zones_that_browsers_send_are_known_with_none_on_the_system():
    assert "tzdata==" in (ROOT / "requirements.txt").read_text()
    zoneinfo.reset_tzpath([])
    try:
        assert {"Asia/Calcutta", "Asia/Saigon", "Europe/Kiev"} <= set(planning.time_zones.__wrapped__())
        assert zoneinfo.ZoneInfo.no_cache("Asia/Calcutta").key == "Asia/Calcutta"
    finally:
        zoneinfo.reset_tzpath()
