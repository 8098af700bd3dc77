// Fails on whatever the oldest browsers that the site serves lack. It takes files, or else checks the whole site.
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { resolve } from "node:path";
import { API } from "typescript/sync";
import { checkScript } from "./scripts.js";
import { checkStyles } from "./styles.js";
import { checkTemplate } from "./templates.js";

/** In a comment on the line or the one above, with the reason why older browsers do without. */
const EXCUSE = /past the floor: \S/i;
const EXCUSED_FILE = /^\/\/ Past the floor, all of this file: \S/m;
/** htmx asks whether the browser has the first three. The others it reads from a form's controls, under a newer type. */
const SAFE_IN_HTMX = /^(parseHTMLUnsafe|moveBefore|startViewTransition|\w*[vV]alid(ate|ity|ationMessage))$/;
/** The site serves this file minified. */
const FIND_HTMX = "import django_htmx; print(django_htmx.__path__[0] + '/static/django_htmx/htmx-2.js')";

/** @param {string} program @param {string[]} args */
function linesFrom(program, ...args) {
  return execFileSync(program, args, { encoding: "utf8" }).trim().split("\n");
}

function wholeSite() {
  const patterns = ["*/static/*.js", "*/static/*.css", "templates/*.html"];
  const own = linesFrom("git", "ls-files", "--cached", "--others", "--exclude-standard", ...patterns);
  return [...own.filter(existsSync), ...linesFrom(".venv/bin/python", "-c", FIND_HTMX)];
}

const files = process.argv.length > 2 ? process.argv.slice(2) : wholeSite();
const typescript = new API();
const snapshot = typescript.createSnapshot({
  openFiles: files.filter((file) => file.endsWith(".js")).map((file) => resolve(file)),
});
const faults = new Set();
for (const file of files) {
  const source = readFileSync(file, "utf8");
  if (EXCUSED_FILE.test(source)) continue;
  const lines = ["", ...source.split("\n")];
  /** @type {import("./support.js").Report} */
  const report = (line, what, browsers) => {
    if (!browsers || EXCUSE.test(lines[line - 1] + lines[line])) return;
    if (file.endsWith("htmx-2.js") && SAFE_IN_HTMX.test(what)) return;
    faults.add(`${file}:${line}: ${what}: not in ${browsers}`);
  };
  if (file.endsWith(".css")) checkStyles(source, report);
  else if (file.endsWith(".html")) checkTemplate(source, report);
  else checkScript(resolve(file), source, snapshot.getDefaultProjectForFile(resolve(file)).checker, report);
}
typescript.close();

if (faults.size) {
  console.error([...faults].join("\n"));
  console.error(
    'Use something older. If older browsers do well without it, say why in a comment: "Past the floor: …".',
  );
  process.exitCode = 1;
}
