import assert from "node:assert/strict";
import { webcrypto } from "node:crypto";
import { afterEach, beforeEach, mock, test } from "node:test";
import timers from "@sinonjs/fake-timers";
import { Connection } from "/static/table/connection.js";

const PATH = "/ws/matches/abc/?social=1";
let clock, sockets, page, heard;
// Node.js 18 has no such global.
globalThis.crypto ??= webcrypto;

class FakeSocket {
  static OPEN = 1;
  readyState = 0;
  sent = [];

  constructor(url) {
    this.url = url;
    sockets.push(this);
  }

  send(text) {
    this.sent.push(JSON.parse(text));
  }

  close() {
    this.readyState = 3;
  }

  accept() {
    this.readyState = FakeSocket.OPEN;
    this.onopen();
    return this;
  }

  say(message) {
    this.onmessage({ data: JSON.stringify(message) });
  }
}

beforeEach(() => {
  clock = timers.install({ now: 1_000_000, toFake: ["Date", "setTimeout", "clearTimeout", "setInterval"] });
  [sockets, page, heard] = [[], new EventTarget(), { frames: [], social: [], settled: [], statuses: [] }];
  const stored = new Map();
  Object.assign(globalThis, {
    WebSocket: FakeSocket,
    window: { sessionStorage: { getItem: (key) => stored.get(key), setItem: (key, text) => stored.set(key, text) } },
    document: new EventTarget(),
    location: { protocol: "https:", host: "club.example", reload: mock.fn() },
    addEventListener: page.addEventListener.bind(page),
  });
});
afterEach(() => clock.uninstall());

function connect(path = PATH) {
  return new Connection(path, 4, Date.now(), {
    frame: ({ seq }) => heard.frames.push(seq),
    social: (frame) => heard.social.push(frame),
    settled: ({ type }, refusal) => heard.settled.push([type, refusal]),
    status: (status, reason) => heard.statuses.push(reason ? [status, reason] : status),
  });
}

const frame = (seq) => ({ seq, events: [], view: {} });

/** A live connection that has sent a draw. */
function drawing() {
  const connection = connect();
  const socket = sockets[0].accept();
  connection.send({ type: "draw" }, 4);
  return { connection, socket, command: socket.sent[0] };
}

test("a dropped socket resumes after the last frame, and sends its unanswered command again under the same id", () => {
  const { socket, command } = drawing();
  socket.say(frame(5));
  socket.onclose({ code: 1006 });
  clock.tick(250);
  assert.equal(sockets[1].url, "wss://club.example/ws/matches/abc/?social=1&after=5");
  assert.deepEqual(sockets[1].accept().sent, [{ type: "draw", seen: 4, id: command.id }]);
  assert.deepEqual(heard.statuses, ["live", "reconnecting"]);
});

test("a command waits for a socket that is still opening", () => {
  connect().send({ type: "pass" }, 4);
  assert.deepEqual(sockets[0].sent, []);
  assert.equal(sockets[0].accept().sent[0].type, "pass");
});

test("an unanswered command outlives a reload, at its own match alone", () => {
  const { command } = drawing();
  assert.deepEqual(connect().pending, [command]);
  assert.deepEqual(connect("/ws/matches/other/?social=1").pending, []);
});

test("play goes on where storage is switched off", () => {
  globalThis.window = {};
  assert.equal(drawing().command.type, "draw");
});

for (const order of [
  ["reply", "frame"],
  ["frame", "reply"],
]) {
  test(`a command is settled once both its ${order.join(" and then its ")} are here`, () => {
    const { socket, command } = drawing();
    const messages = { reply: { reply: command.id, seq: 5 }, frame: frame(5) };
    socket.say(messages[order[0]]);
    assert.deepEqual(heard.settled, []);
    socket.say(messages[order[1]]);
    socket.say(messages.reply);
    assert.deepEqual(heard.settled, [["draw", null]]);
    assert.deepEqual(connect().pending, []);
  });
}

test("a refusal settles a command, with the server's words", () => {
  const { connection, socket, command } = drawing();
  socket.say({ reply: command.id, code: "too_late", message: "Too late." });
  assert.deepEqual(heard.settled, [["draw", { code: "too_late", message: "Too late." }]]);
  assert.deepEqual(connection.pending, []);
});

test("a command that met an outage is sent again, and is not given up", () => {
  const { socket, command } = drawing();
  socket.say({ reply: command.id, code: "unavailable", message: "Try again." });
  clock.tick(1500);
  assert.deepEqual(socket.sent, [command, command]);
  assert.deepEqual([heard.settled, heard.statuses.at(-1)], [[], ["reconnecting", "Try again."]]);
});

test("a silent socket is pinged, and is replaced only if the ping goes unanswered", () => {
  connect();
  const socket = sockets[0].accept();
  socket.say(frame(5));
  clock.tick(6000);
  assert.deepEqual(socket.sent, [{ type: "ping" }]);
  socket.say({ now: Date.now() });
  clock.tick(11_000);
  assert.equal(sockets.length, 1);
  clock.tick(1250);
  assert.deepEqual([sockets.length, socket.readyState], [2, 3]);
});

test("a phone that wakes from sleep reconnects at once", () => {
  connect();
  sockets[0].accept().say(frame(5));
  clock.setSystemTime(Date.now() + 60_000);
  page.dispatchEvent(new Event("pageshow"));
  assert.equal(sockets.length, 2);
});

test("retries slow down to one in four seconds, and to fewer for a crowded server", (t) => {
  t.mock.method(Math, "random", () => 1);
  connect();
  const waits = [1006, 1006, 1006, 1006, 1006, 1006, 4429].map((code) => {
    const [count, began] = [sockets.length, Date.now()];
    sockets.at(-1).onclose({ code });
    while (sockets.length === count) clock.next();
    return Date.now() - began;
  });
  assert.deepEqual(waits, [250, 500, 1000, 2000, 4000, 4000, 15_000]);
});

test("a log-out ends the connection for good, and says why", () => {
  connect();
  sockets[0].accept().say({ code: "unauthorized", message: "You have been logged out." });
  sockets[0].onclose({ code: 4401 });
  page.dispatchEvent(new Event("online"));
  clock.tick(60_000);
  assert.deepEqual([sockets.length, heard.statuses], [1, [["closed", "You have been logged out."]]]);
});

test("a server that has gone back in time reloads the page", () => {
  connect();
  sockets[0].accept().say(frame(4));
  assert.deepEqual([location.reload.mock.callCount(), heard.frames], [1, []]);
});

test("the server's clock is taken from the least delayed sample", () => {
  const connection = connect();
  sockets[0].accept();
  for (const ahead of [700, 900, 300]) sockets[0].say({ now: Date.now() + ahead });
  assert.equal(connection.now(), Date.now() + 900);
});

test("chat is passed on apart from the match's frames", () => {
  connect();
  sockets[0].accept().say({ chat: { text: "hi" } });
  assert.deepEqual([heard.social, heard.frames], [[{ chat: { text: "hi" } }], []]);
});
