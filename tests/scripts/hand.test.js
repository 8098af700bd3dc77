import assert from "node:assert/strict";
import { test } from "node:test";
import { cardName, sorted } from "/static/table/cards.js";
import { fit, fitInStrips } from "/static/table/hand.js";

test("a hand is ordered by colour, then face, with the wilds last", () => {
  const hand = "WD B0 RD G9 WW RR R2 YS RS R2".split(" ");
  assert.equal(sorted(hand).join(" "), "R2 R2 RS RR RD YS G9 B0 WW WD");
  assert.equal(hand[0], "WD");
});

test("cards have names", () => {
  const names = ["Red 0", "Yellow Skip", "Green Reverse", "Blue Draw Two", "Wild", "Wild Draw Four"];
  assert.deepEqual(["R0", "YS", "GR", "BD", "WW", "WD"].map(cardName), names);
});

test("up to thirty cards fit a phone's tray without overlapping", () => {
  for (let count = 1; count <= 30; count++) {
    const { size, columns } = fit(count, 344, 170);
    const rows = Math.ceil(count / columns);
    assert.ok(columns * (size + 4) - 4 <= 344 && rows * (size * 1.5 + 4) - 4 <= 170, `${count} cards`);
  }
});

test("cards take a second row when that makes them larger", () => {
  assert.deepEqual(fit(7, 344, 100), { size: 45, columns: 7 });
  assert.deepEqual(fit(7, 344, 220), { size: 72, columns: 4 });
});

test("a big hand keeps a fingertip for each card, and scrolls only when that leaves no room", () => {
  for (let count = 8; count <= 40; count++) {
    const { size, columns, strip, scrolls } = fitInStrips(count, 352, 136);
    assert.ok(size >= 44 && strip >= 44 && size * columns <= 352, `${count} cards`);
    assert.equal(scrolls, count > 24);
  }
});

test("two rows that only just miss a fingertip still show whole cards", () => {
  assert.deepEqual(fitInStrips(9, 352, 136), { size: 45, columns: 5, strip: 67, scrolls: false });
});

test("cards stop growing on a wide screen, and stop shrinking in a huge hand", () => {
  assert.equal(fit(2, 2000, 600).size, 104);
  assert.deepEqual(fit(90, 344, 170), { size: 28, columns: 10 });
});
