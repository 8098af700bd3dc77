import assert from "node:assert/strict";
import { test } from "node:test";
import { stretches } from "/static/replays/graph.js";
import { marksOf } from "/static/replays/lines.js";
import { choiceOf } from "/static/replays/review.js";
import { prompt } from "/static/table/prompt.js";
import { clockText, signed } from "/static/table/seats.js";
import { describeOption, joined, sentencesOf, wordsOf } from "/static/table/words.js";

const NAMES = ["Ann", "Bob"];

test("Chinese sentences are joined without a space", () => {
  assert.equal(joined(["Ann passes.", "Play goes on."]), "Ann passes. Play goes on.");
  assert.equal(joined(["小明抢牌！", "对局继续。", "Ann 过。"]), "小明抢牌！对局继续。Ann 过。");
});

test("a frame's sentences can be read together, or by event", () => {
  const events = [{ type: "played" }, { type: "catch_closed" }, { type: "penalised" }];
  const frame = { events, sentences: [["Ann plays.", "2 are owed."], [], ["Bob draws."]] };
  assert.equal(wordsOf(frame), "Ann plays. 2 are owed. Bob draws.");
  assert.deepEqual([sentencesOf(frame, "penalised"), sentencesOf(frame, "match_ended")], [["Bob draws."], []]);
});

for (const [option, words] of [
  [{ type: "play", card: "WD", count: 2, colour: "G" }, "Play Wild Draw Four ×2, naming Green"],
  [{ type: "play", card: "R1", colour: "G" }, "Play Red 1"],
  [{ type: "jump_in", card: "R7", target: 0 }, "Jump in with Red 7, swapping with Ann"],
  [{ type: "choose_colour", colour: "B" }, "Name Blue"],
  [{ type: "catch", target: 1 }, "Catch Bob"],
]) {
  test(`a command reads "${words}"`, () => assert.equal(describeOption(option, NAMES), words));
}

for (const [change, words] of [
  [{}, "Your turn"],
  [{ debt: 4 }, "You owe 4 cards"],
  [{ turn: 1, debt: 4 }, "Bob's turn"],
  [{ seat: null }, "Ann's turn"],
  [{ phase: "drawn", options: [{ type: "play" }] }, "Play it, or pass"],
  [{ phase: "drawn", options: [] }, "It doesn't fit, so pass"],
  [{ phase: "drawn", options: [], hints: false }, "Play it if it fits, or pass"],
  [{ phase: "closing", turn: null }, "Last chance to jump in!"],
  [{ away: [true, true], paused: "absence" }, "You are away"],
  [{ away: [true, true], paused: "organiser" }, "The organiser has paused the match."],
  [{ left: [0], turn: 1 }, "You are out of this match."],
  [{ left: [0], phase: "match_over" }, "The match is over."],
]) {
  test(`the prompt reads "${words}"`, () => {
    const view = {
      seat: 0,
      turn: 0,
      phase: "turn",
      debt: 0,
      left: [],
      eliminated: [],
      away: [false, false],
      paused: null,
      ...change,
    };
    assert.equal(prompt(view, NAMES, change.hints ?? true), words);
  });
}

test("a replay marks the moments worth seeing, each once", () => {
  const marks = (...events) => marksOf({ events });
  assert.deepEqual(marks({ type: "played", jump: false, debt: 4 }), []);
  assert.deepEqual(marks({ type: "played", jump: true, debt: 6 }), ["jump", "stack"]);
  assert.deepEqual(marks({ type: "challenged", bluff: false }), ["challenge"]);
  assert.deepEqual(marks({ type: "challenged", bluff: true }), ["bluff"]);
  assert.deepEqual(marks({ type: "timed_out" }, { type: "accused" }, { type: "timed_out" }), ["timeout", "catch"]);
});

test("a seat's line breaks at each deal, and while the seat is out", () => {
  const rows = stretches([25, 100, 30, null, 40], 1, [1, 3]).map((points) => points.join(" "));
  assert.deepEqual(rows, ["1,75 2,0", "3,70", "5,60"]);
});

test("the better choice may be to do nothing", () => {
  assert.equal(choiceOf({ played: { type: "draw" }, best: { type: "wait" } }, NAMES), "Draw. Better: Wait.");
});

test("a clock reads in the unit that suits it, from a second to a week", () => {
  globalThis.document = { documentElement: { lang: "en" } };
  const times = [-5, 1, 99_000, 100_000, 3_599_000, 3_600_000, 604_800_000];
  assert.deepEqual(times.map(clockText), ["0", "1", "99", "1:40", "59:59", "1h", "7d"]);
});

test("points carry their sign", () => {
  assert.deepEqual([5, 0, -5].map(signed), ["+5", "0", "−5"]);
});
