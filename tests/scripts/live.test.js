import assert from "node:assert/strict";
import { afterEach, beforeEach, mock, test } from "node:test";
import timers from "@sinonjs/fake-timers";

let clock, sockets, requests, part;
let loads = 0;
const offline = { toggleAttribute: (_, hidden) => Object.assign(offline, { hidden }) };

class FakeSocket {
  sent = [];

  constructor(url) {
    this.query = new URL(url).searchParams;
    sockets.push(this);
  }

  send(text) {
    this.sent.push(text);
  }

  close() {}

  say(frame) {
    this.onmessage({ data: JSON.stringify(frame) });
  }
}

beforeEach(async () => {
  clock = timers.install({ now: 1_000_000, toFake: ["Date", "setTimeout", "clearTimeout", "setInterval"] });
  [sockets, requests, offline.hidden] = [[], [], true];
  part = { id: "table", dataset: { live: "standings", url: "/standings/", version: "7", seconds: "60" } };
  const found = {
    "script[data-permit]": { dataset: { permit: "signed", versions: '{"standings": "1"}' } },
    ".site-offline": offline,
  };
  Object.assign(globalThis, {
    WebSocket: FakeSocket,
    addEventListener() {},
    location: { origin: "https://club.example", assign: mock.fn(), reload: mock.fn() },
    fetch: (_, { headers }) => new Promise((answer) => requests.push({ headers, answer })),
    document: Object.assign(new EventTarget(), {
      documentElement: { lang: "en" },
      querySelector: (selector) => found[selector],
      querySelectorAll: (selector) => (selector === "[data-live]" ? [part] : []),
      getElementById: () => part,
    }),
  });
  // Node.js 18 has no such global.
  globalThis.CustomEvent ??= Event;
  await import(new URL(`../../uno_site/static/site/live.js?${loads++}`, import.meta.url));
});
afterEach(() => clock.uninstall());

const change = (version) => sockets.at(-1).say({ changed: "standings", version, change: `change ${version}` });

async function answer(status, headers) {
  requests.at(-1).answer(new Response(null, { status, headers }));
  await clock.tickAsync(0);
}

test("changes that come during a fetch cost one more, for the latest", async () => {
  part.dataset.shared = "";
  for (const version of ["2", "3", "4"]) change(version);
  await answer(204);
  await answer(204);
  assert.deepEqual(
    requests.map(({ headers }) => headers["X-Live-Change"]),
    ["change 2", "change 4"],
  );
});

test("a refused fetch is made again, but no sooner than the server asked", async () => {
  change("2");
  await answer(503, { "Retry-After": "5" });
  await clock.tickAsync(4999);
  assert.deepEqual([requests.length, offline.hidden], [1, false]);
  await clock.tickAsync(5001);
  await answer(204);
  assert.deepEqual([requests.length, offline.hidden], [2, true]);
});

test("a hidden page fetches what everybody shares only once it is looked at", () => {
  [part.dataset.shared, document.hidden] = ["", true];
  change("2");
  assert.equal(requests.length, 0);
  document.hidden = false;
  document.dispatchEvent(new Event("visibilitychange"));
  assert.equal(requests.length, 1);
});

test("a silent socket is replaced by one that says which version the page has", () => {
  change("2");
  clock.tick(24_000);
  assert.equal(sockets.length, 1);
  clock.tick(1500);
  assert.equal(sockets[1].query.get("standings"), "2");
});

test("a quiet page answers pings, and fetches nothing for a minute", () => {
  for (let pings = 0; pings < 5; pings++) {
    clock.tick(10_000);
    sockets[0].say({ ping: true });
  }
  assert.deepEqual([sockets.length, sockets[0].sent.length, requests.length], [1, 5, 0]);
  clock.tick(25_000);
  assert.equal(requests.length, 1);
});
