import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { FACES, facesOf } from "/static/table/faces.js";
import { momentOf } from "/static/table/moments.js";
import { tuneOf } from "/static/table/sounds.js";

test("the faces that a table lends are those that members choose from", () => {
  const source = readFileSync(new URL("../../matches/accounts/faces.py", import.meta.url), "utf8");
  assert.deepEqual(
    FACES,
    [...source.matchAll(/^ {4}"(\w+)": _\(/gm)].map(([, face]) => face),
  );
});

test("a lent face is nobody else's, even among namesakes, and stays with its name", () => {
  const [own] = facesOf([{ name: "Ann" }]);
  const faces = facesOf([...Array(9).fill({ name: "Ann" }), { name: "Bo", face: own }]);
  assert.equal(new Set(faces).size, 10);
  assert.equal(faces[9], own);
  assert.equal(facesOf([{ name: "Bo", face: "bot-pip" }, { name: "Ann" }])[1], own);
});

test("a step's loudest moment wins, and a plain move is none", () => {
  const played = { type: "played", seat: 0, jump: false };
  const kindOf = (debt, ...events) => momentOf(events, { debt })?.kind;
  assert.equal(kindOf(0, played), undefined);
  assert.equal(kindOf(0, { type: "drew", seat: 0, count: 1, debt: 0 }), undefined);
  assert.equal(kindOf(0, { type: "round_ended", winner: null }), undefined);
  assert.equal(kindOf(2, played, { type: "called", seat: 0 }), "uno");
  assert.equal(kindOf(0, { type: "accused", owed: false }, { type: "penalised", count: 2 }), "miss");
  assert.equal(kindOf(0, { ...played, jump: true }, { type: "round_ended", winner: 0 }), "win");
});

test("a stack names the seat that faces it", () => {
  assert.deepEqual(momentOf([{ type: "played", seat: 0 }], { debt: 4, turn: 3 }).seats, [0, 3]);
});

test("a stack sounds higher as it climbs, and a penalty ticks once for each card", () => {
  const pitch = (count) => tuneOf([], { kind: "stack", count })[0].hertz;
  assert.ok(pitch(2) < pitch(4) && pitch(4) < pitch(12));
  assert.equal(new Set(tuneOf([{ type: "penalised", count: 6 }], null).map(({ start }) => start)).size, 6);
});
