import assert from "node:assert/strict";
import { test } from "node:test";

globalThis.unoCatalogue = {
  plural: (count) => count > 1,
  messages: { Draw: ["Match nul"], "move\u0004Draw": ["Piocher"], card: ["carte", "cartes"] },
};
const { gettext, interpolate, ngettext, pgettext } = await import("/static/site/i18n.js");

test("a context picks one of a word's meanings", () => {
  assert.deepEqual(
    [gettext("Draw"), pgettext("move", "Draw"), pgettext("art", "Draw")],
    ["Match nul", "Piocher", "Draw"],
  );
});

test("a message with no translation stays English, even one that every object has", () => {
  assert.deepEqual(["Pass", "constructor"].map(gettext), ["Pass", "constructor"]);
});

test("plurals follow the catalogue's rule, and English's where it has no such message", () => {
  const forms = (one, many) => [0, 1, 2].map((count) => ngettext(one, many, count));
  assert.deepEqual(forms("card", "cards"), ["carte", "carte", "cartes"]);
  assert.deepEqual(forms("seat", "seats"), ["seats", "seat", "seats"]);
});

test("a name that looks like a placeholder stays as it is", () => {
  assert.equal(interpolate("%(name)s has %(count)d", { name: "%(count)s $&", count: 0 }), "%(count)s $& has 0");
});

test("a placeholder with no value is left to be seen", () => {
  assert.equal(interpolate("%(name)s wins", {}), "%(name)s wins");
});
