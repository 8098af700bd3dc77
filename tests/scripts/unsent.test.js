import assert from "node:assert/strict";
import { afterEach, beforeEach, test } from "node:test";
import FakeTimers from "@sinonjs/fake-timers";
import { Unsent } from "/static/scorepads/unsent.js";

let clock;
beforeEach(() => {
  const stored = new Map();
  globalThis.window = { localStorage: { getItem: (key) => stored.get(key), setItem: stored.set.bind(stored) } };
  clock = FakeTimers.install({ toFake: ["setTimeout", "clearTimeout"] });
});
afterEach(() => clock.uninstall());

/** A queue whose server gives these statuses in turn, and then 200. 0 is no answer. */
function queue(...statuses) {
  const sent = [];
  const send = async ({ id, round }) => {
    sent.push(`${id}${round}`);
    const status = statuses.shift() ?? 200;
    if (!status) throw new Error("offline");
    return { status, body: { code: "conflict" } };
  };
  return [new Unsent("pad", send, () => {}), sent];
}

test("a round is sent again under its id until it is answered, and the next waits for it", async () => {
  const [unsent, sent] = queue(0, 503, 429);
  unsent.put({ id: "a", round: 1 });
  unsent.put({ id: "b", round: 2 });
  await clock.runAllAsync();
  assert.deepEqual([sent, unsent.read()], [["a1", "a1", "a1", "a1", "b2"], []]);
});

test("a refused round outlives the page, and holds back the next until the scorer decides", async () => {
  const [before] = queue(409);
  before.put({ id: "a", round: 1 });
  before.put({ id: "b", round: 2 });
  await clock.runAllAsync();
  const [after, sent] = queue();
  await after.flush();
  assert.deepEqual([sent, after.entries[0].refusal.code], [[], "conflict"]);
  after.renumberFrom(2);
  await clock.runAllAsync();
  assert.deepEqual(sent, ["a2", "b3"]);
});

test("with storage forbidden, rounds are still sent", async () => {
  globalThis.window = {};
  const [unsent, sent] = queue(0);
  unsent.put({ id: "a", round: 1 });
  await clock.runAllAsync();
  assert.deepEqual([sent, unsent.entries], [["a1", "a1"], []]);
});
