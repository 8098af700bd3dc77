import assert from "node:assert/strict";
import { test } from "node:test";
import { quickest, waysToLay } from "/static/table/ways.js";

const view = { hand: ["WW", "WW", "R1", "B1", "B2"], counts: [5, 6, 2, 9] };

test("a quick jump-in lays every twin, and names the colour held most", () => {
  const ways = [1, 2].flatMap((count) => [..."RYGB"].map((colour) => ({ type: "jump_in", card: "WW", count, colour })));
  assert.deepEqual(quickest(view, ways), { type: "jump_in", card: "WW", count: 2, colour: "B" });
});

test("a quick swap takes the smallest hand", () => {
  const ways = [1, 2, 3].map((target) => ({ type: "jump_in", card: "R7", count: 1, target }));
  assert.equal(quickest(view, ways).target, 2);
});

test("a card that doesn't fit can be sent only with hints off", () => {
  const choice = (card, fits) => ({ fits, ways: [{ type: "play", card, count: 1 }] });
  const choices = { cards: { R1: choice("R1", true), B1: choice("B1", false) } };
  const sendable = (hints) =>
    ["R1", "B1", "G5"].flatMap((card) => waysToLay(choices, card, hints).map((way) => way.card));
  assert.deepEqual(sendable(true), ["R1"]);
  assert.deepEqual(sendable(false), ["R1", "B1"]);
});
