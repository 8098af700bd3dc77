import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { data, FLOOR } from "../../scripts/floor/support.js";

/** For each file, its lines. Those that end in a mark are past the floor. */
const PLANTED = {
  "planted.css": [
    "a { width: 4cqw } /* ! */",
    "a { --size: calc(2 * 1cqmin) } /* ! */",
    "a { container-type: size } /* ! */",
    "@container (min-width: 1px) { a { top: 0 } } /* ! */",
    "a:has(b) { top: 0 } /* ! */",
    "a { color: color-mix(in srgb, red, blue) } /* ! */",
    "a { color: rgb(from red r g b) } /* ! */",
    "a { & b { top: 0 } } /* ! */",
    "a { .b { top: 0 } } /* ! */",
    "a { b:hover { top: 0 } } /* ! */",
    "@supports not ((top: 0) and (left: 0)) { a { top: 0 } }",
    "@media (width < 40rem) { a { top: 0 } } /* ! */",
    "a { translate: 1px } /* ! */",
    "a { height: 100dvh } /* ! */",
    "a { height: 100vh; height: calc(100dvh - var(--bar)) } /* ! */",
    "a { user-select: none } /* ! */",
    "a { grid-template-rows: subgrid } /* ! */",
    "a { display: flex; align-items: safe center; align-content: start } /* ! */",
    "a { height: 100vh; height: 100dvh }",
    "a { -webkit-user-select: none; user-select: none }",
    "@supports selector(:has(*)) { a:has(b) { top: 0 } }",
    "a:is(b, :focus-visible) { inset: 0; aspect-ratio: 1; transform: scale(2) translate(1px); width: min(1px, 2vw) }",
    "a:has(b) { top: 0 } /* Past the floor: only spacing. */",
  ],
  "planted.js": [
    "AbortSignal.timeout(1); // !",
    "[1].toSorted(); // !",
    "JSON.parse('[]').toReversed(); // !",
    "Object.groupBy([], String); // !",
    "Promise.withResolvers(); // !",
    "document.body.showPopover(); // !",
    "document.body.inert = true; // !",
    "document.body.style.scale = '2'; // !",
    "document.body.animate([{ rotate: '1deg' }]); // !",
    "document.querySelector('a:has(b)'); // !",
    "addEventListener('scrollend', () => {}); // !",
    "requestIdleCallback(() => {}); // !",
    "new CompressionStream('gzip'); // !",
    "navigator.vibrate(1); // !",
    "/(?<!a)b/.test(''); // !",
    "class A { static {} } // !",
    "navigator.vibrate?.(1);",
    "structuredClone([1].at(-1) ?? [2].findLast(Boolean));",
    "({ toSorted() {}, timeout: 1 }).toSorted();",
    "document.body.animate([{ transform: 'none', offset: 1 }]);",
  ],
  "syntax.js": ["/[a--b]/v.test(''); // !"],
  "planted.html": [
    "<div popover></div> {# ! #}",
    "<search></search> {# ! #}",
    '<details name="one"></details> {# ! #}',
    '<dialog class="popover {% if a > b %}x{% endif %}" hidden></dialog>',
  ],
};

test("the check of the browsers' floor finds what is planted, and nothing else", () => {
  const folder = mkdtempSync(join(tmpdir(), "floor-"));
  const files = Object.entries(PLANTED).map(([name, lines]) => [join(folder, name), lines]);
  for (const [path, lines] of files) writeFileSync(path, lines.join("\n"));
  const command = ["scripts/floor/check.js", ...files.map(([path]) => path)];
  const { status, stderr } = spawnSync(process.execPath, command, { encoding: "utf8" });
  rmSync(folder, { recursive: true });

  for (const [path, lines] of files) {
    const found = lines.filter((_, index) => stderr.includes(`${path}:${index + 1}: `));
    assert.deepEqual(
      found,
      lines.filter((line) => / !( \*\/| #\})?$/.test(line)),
    );
  }
  assert.equal(status, 1);
});

test("the notice for old browsers asks for features that came exactly at the floor", () => {
  const condition = /@supports not (.*) \{\n {2}#too-old/.exec(
    readFileSync("uno_site/static/site/base.css", "utf8"),
  )[1];
  const asked = [...condition.matchAll(/([\w-]+): ([\w-]+)/g)].map(
    ([, name, value]) => data.css.properties[name][value],
  );
  for (const [browser, floor] of Object.entries(FLOOR)) {
    const arrivals = asked.map((feature) => Number([feature.__compat.support[browser]].flat()[0].version_added));
    assert.equal(Math.max(...arrivals), Number(floor), browser);
  }
});
