// The site serves every app's `static` folder under one URL, and its scripts import each other that way.
import { existsSync, readFileSync } from "node:fs";

const project = new URL("../../", import.meta.url);
const { rootDirs } = JSON.parse(readFileSync(new URL("tsconfig.json", project), "utf8")).compilerOptions;

/** Finds `/static/table/hand.js` for a test, and `../site/i18n.js` for a script. */
export function resolve(specifier, context, next) {
  const [, path] = specifier.match(/^(?:\/static|\.\.)\/(.+)/) ?? [];
  const file = path && rootDirs.map((folder) => new URL(`${folder}/${path}`, project)).find(existsSync);
  return next(file ? file.href : specifier, context);
}
