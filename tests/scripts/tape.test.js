import assert from "node:assert/strict";
import { beforeEach, mock, test } from "node:test";
import { Tape } from "/static/replays/tape.js";

let tape, asked, onPage;

/** A match of 25 frames, in pages of ten. */
async function serve(url) {
  asked.push(url.search);
  const after = Number(url.searchParams.get("after"));
  const results = Array.from({ length: Math.min(10, 25 - after) }, (_, index) => ({ seq: after + index + 1 }));
  return new Response(JSON.stringify({ results }));
}

beforeEach(() => {
  [asked, onPage] = [[], mock.fn()];
  Object.assign(globalThis, { location: { href: "https://club.example/m/abc/replay/" }, fetch: mock.fn(serve) });
  tape = new Tape("/frames/?share=key", { seat: "all" }, { head: 25, pageSize: 10 }, onPage);
});

test("a seek fetches its own page, once, with the seat and the share key", async () => {
  await Promise.all([tape.load(11), tape.load(20)]);
  await tape.load(15);
  assert.deepEqual(asked, ["?share=key&seat=all&after=10"]);
  assert.equal(onPage.mock.callCount(), 1);
});

test("a range gives what has arrived, in order", async () => {
  await tape.load(21);
  await tape.load(1);
  assert.deepEqual(tape.between(9, 22), [{ seq: 9 }, { seq: 10 }, { seq: 21 }, { seq: 22 }]);
  assert.equal(tape.complete, false);
});

test("loading everything stops when it is no longer wanted, and goes on from there", async () => {
  await tape.loadAll(() => asked.length < 2);
  assert.deepEqual([tape.items.size, tape.complete], [20, false]);
  await tape.loadAll(() => true);
  assert.deepEqual([tape.items.size, tape.complete, asked.length], [25, true, 3]);
});

for (const [failure, answer, message] of [
  ["a lost network", () => Promise.reject(new TypeError("Failed to fetch")), /Can't reach the server/],
  ["a proxy's error page", async () => new Response("<h1>502</h1>", { status: 502 }), /Can't reach the server/],
  ["a refusal", async () => new Response('{"message": "Slow down."}', { status: 429 }), /Slow down/],
]) {
  test(`after ${failure}, the page is asked for again`, async () => {
    fetch.mock.mockImplementationOnce(answer);
    await assert.rejects(tape.load(1), message);
    await tape.load(1);
    assert.equal(tape.items.size, 10);
  });
}
