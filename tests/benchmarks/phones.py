"""A phone without its screen: it makes the requests that the pages' scripts make, with their retries and patience."""

import asyncio
import gzip
import html
import json
import random
import re
import secrets
import time
from collections import Counter
from contextlib import suppress
from urllib.parse import urljoin

import aiohttp
import orjson
from yarl import URL

from tests.fixtures.live import followed_by

ASSETS = re.compile(r'<(?:link rel="(?:stylesheet|modulepreload|prefetch|icon)" href|script src)="([^"]+)"')
IMPORTS = re.compile(r'^import [^;]*?"([^"]+)";', re.MULTILINE)
PARTS = re.compile(r'id="([^"]+)" [^>]*data-live="([^"]*)" data-url="([^"]*)" data-version="(\d+)"([^>]*)>')
LOST = (aiohttp.ClientError, TimeoutError, ConnectionError)
THINKING_SECONDS = 2
# What each script imports, so that the load reads it once and not once for every phone.
imports_of = {}


class Phone:
    statuses = Counter()
    socket_attempts = 0

    def __init__(self, site, session):
        self.site, self.cache, self.tasks = site, set(), set()
        self.cookies = {"sessionid": session, "csrftoken": secrets.token_hex(16)}
        self.headers = {"Cookie": "; ".join(map("=".join, self.cookies.items())), "Origin": site.url}
        options = {"headers": self.headers, "auto_decompress": False, "cookie_jar": aiohttp.DummyCookieJar()}
        self.http = aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=6), **options)
        self.sockets = aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0), **options)
        self.asking, self.entropy = 0, ""
        self.connected = asyncio.Event()
        self.told_at = self.hand_shown_at = self.connected_at = None

    async def close(self):
        self.leave_page()
        await asyncio.gather(self.http.close(), self.sockets.close())

    def meanwhile(self, work):
        task = asyncio.create_task(work)
        self.tasks.add(task)
        task.add_done_callback(self.tasks.discard)

    def leave_page(self):
        for task in self.tasks:
            task.cancel()

    async def request(self, path, method="GET", headers=(), read=True, **options):
        """Like the pages, it tries again after three seconds if the site is away or overloaded."""
        headers = {"Accept-Encoding": "gzip", "X-CSRFToken": self.cookies["csrftoken"], **dict(headers)}
        self.asking += 1
        while True:
            with suppress(*LOST):
                address = URL(self.site.url + path, encoded=True)
                async with self.http.request(method, address, headers=headers, **options) as answer:
                    body = await answer.read()
                Phone.statuses[answer.status] += 1
                if answer.status < 500:
                    self.asking -= 1
                    is_packed = read and answer.headers.get("Content-Encoding") == "gzip"
                    return (gzip.decompress(body) if is_packed else body).decode() if read else ""
            await asyncio.sleep(3)

    async def visit(self, path, **options):
        """Loads a page with all that it needs, and opens its socket, which gives `self.destination` if it leads on."""
        self.leave_page()
        page = await self.request(path, **options)
        await asyncio.gather(*(self.load(html.unescape(asset)) for asset in ASSETS.findall(page)))
        self.destination = asyncio.get_running_loop().create_future()
        if followed := followed_by(page):
            self.meanwhile(self.follow(followed, page))
        return page

    async def load(self, path):
        if path not in self.cache:
            self.cache.add(path)
            text = await self.request(path, read=path not in imports_of)
            if path not in imports_of:
                imports_of[path] = [urljoin(path, each) for each in IMPORTS.findall(text)]
            await asyncio.gather(*map(self.load, imports_of[path]))

    async def frames(self, address, first_wait, longest_wait, patience):
        """Yields (socket, frame) for ever, connecting again as the scripts do. `None` stands for a new connection."""
        failures = 0
        while True:
            with suppress(*LOST):
                Phone.socket_attempts += 1
                async with asyncio.timeout(patience(failures)):
                    socket = await self.sockets.ws_connect(URL(self.site.ws_url + address(), encoded=True))
                try:
                    message = await socket.receive(patience(failures))
                    if message.type == aiohttp.WSMsgType.TEXT:
                        yield socket, None
                    while message.type == aiohttp.WSMsgType.TEXT:
                        failures = 0
                        yield socket, orjson.loads(message.data)
                        message = await socket.receive()
                finally:
                    await socket.close()
            self.connected.clear()
            await asyncio.sleep(min(longest_wait, first_wait * 2**failures) * random.uniform(0.5, 1))
            failures += 1

    async def follow(self, followed, page):
        """site/live.js and site/live-parts.js."""
        parts = {id: list(rest) for id, *rest in PARTS.findall(page)}
        for id, part in parts.items():
            self.meanwhile(self.poll(id, part))
        async for socket, frame in self.frames(
            lambda: str(URL("/ws/page/").with_query(followed)), 0.5, 8, lambda _: 25
        ):
            if frame is None:
                self.connected.set()
            elif "ping" in frame:
                await socket.send_str("{}")
            elif "go" in frame:
                self.told_at = time.time()
                self.destination.set_result(frame["go"])
            elif "changed" in frame:
                followed[frame["changed"]] = frame["version"]
                for id, part in parts.items():
                    if frame["changed"] in part[0].split():
                        self.meanwhile(self.refresh(id, part, frame["change"]))

    async def poll(self, id, part):
        while True:
            await asyncio.sleep(random.uniform(60, 75))
            await self.refresh(id, part, "")

    async def refresh(self, id, part, change):
        _, url, version, rest = part
        shared = {"X-Live-Change": change} if change and "data-shared" in rest else {}
        text = await self.request(html.unescape(url), headers={"X-Live-Part": id, "X-Live-Version": version, **shared})
        if found := PARTS.search(text):
            part[2] = found[4]

    async def sit_down(self, path):
        page = await self.visit(path)
        setup = json.loads(re.search('id="table-setup"[^>]*>(.*?)</script>', page, re.DOTALL)[1])
        self.entropy = secrets.token_hex(16) if setup["entropy"] == "" else ""
        self.meanwhile(self.play(setup["urls"], setup["seq"]))

    async def play(self, urls, head, moves=True):
        """table/connection.js and table/live.js."""
        seq, heard_at = max(0, head - 60), None

        def address():
            return f"{urls['socket']}&after={seq}"

        async for socket, frame in self.frames(address, 0.25, 4, lambda failures: 5 * (1 + min(failures, 2))):
            if frame is None:
                self.connected_at = time.time()
                self.connected.set()
                self.meanwhile(self.ping(socket))
                if self.entropy and not seq:
                    await socket.send_json({"type": "entropy", "entropy": self.entropy})
                if heard_at:
                    self.meanwhile(self.catch_up(urls, min(30, 4 * (time.time() - heard_at)) * random.random()))
                elif head:
                    self.meanwhile(self.request(urls["chat"]))
                    if head > 60:
                        self.meanwhile(self.request(urls["rounds"]))
            elif view := frame.get("view"):
                seq, self.hand_shown_at = frame["seq"], self.hand_shown_at or time.time()
                if moves and view["turn"] == view["seat"] and seq >= head:
                    self.meanwhile(self.move(socket, view["options"][0], seq))
            heard_at = time.time()

    async def ping(self, socket):
        with suppress(*LOST):
            while not await asyncio.sleep(random.uniform(5, 6), socket.closed):
                await socket.send_str('{"type": "ping"}')

    async def catch_up(self, urls, seconds):
        await asyncio.sleep(seconds)
        await self.request(urls["chat"])

    async def move(self, socket, option, seq):
        await asyncio.sleep(THINKING_SECONDS)
        option.pop("not_before", None)
        with suppress(*LOST):
            await socket.send_json({**option, "id": str(seq), "seen": seq})
