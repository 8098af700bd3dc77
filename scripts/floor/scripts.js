// Finds the features that a script uses. TypeScript says which names are the browser's, and whose members they are.
import { parse } from "acorn";
import { full } from "acorn-walk";
import { checkStyles } from "./styles.js";
import { allLacking, data, lacking } from "./support.js";

/** @typedef {import("./support.js").Report} Report */

const { api, css } = data;
const { builtins, classes, regular_expressions: patterns } = data.javascript;
/** The floor has all of this edition's syntax, but for what `checkScript` names. */
const EDITION = 2022;
const TAKE_SELECTORS = ["querySelector", "querySelectorAll", "closest", "matches"];

/** @param {string} file @param {string} source @param {any} checker TypeScript's @param {Report} report */
export function checkScript(file, source, checker, report) {
  let program;
  try {
    program = parse(source, { ecmaVersion: EDITION, sourceType: "module", locations: true });
  } catch (/** @type {any} */ error) {
    return report(error.loc.line, error.message, `ES${EDITION}`);
  }
  /** Each name, and what it is read from. @type {[any, any][]} */
  const names = [];
  /** Names that are followed by `?.`, and so may be missing. */
  const doubted = new Set();
  full(program, (/** @type {any} */ node) => {
    const line = node.loc.start.line;
    if (node.type === "Identifier") names.push([node, null]);
    if (node.type === "MemberExpression" && !node.computed) names.push([node.property, node.object]);
    if (node.optional) doubted.add((node.callee ?? node.object).property);
    if (node.type === "StaticBlock") report(line, "a static block", lacking(classes.static.initialization_blocks));
    if (/\(\?<[=!]/.test(node.regex?.pattern)) report(line, "a lookbehind", lacking(patterns.lookbehind_assertion));
    if (node.type === "CallExpression" && node.arguments.length) checkArgument(node, report);
  });
  const symbols = checker.getSymbolAtPosition(
    file,
    names.map(([{ start }]) => start),
  );
  for (const [index, [node, object]] of names.entries()) {
    if (doubted.has(node)) continue;
    const [{ name, loc }, symbol] = [node, symbols[index]];
    // A value of no known type may still be an array or a string.
    if (!symbol) report(loc.start.line, name, object ? allLacking([builtins.Array[name], builtins.String[name]]) : "");
    else if (symbol.declarations.some((/** @type {any} */ { path }) => /\/lib\.[\w.]+\.d\.ts$/.test(path))) {
      report(loc.start.line, name, allLacking(meanings(name, symbol.getParent()?.name, object?.name)));
    }
  }
}

/** @param {string} name @param {string} [owner] the type that declares it @param {string} [object] as written */
function meanings(name, owner = "", object = "") {
  if (owner.startsWith("CSSStyle") && styleNamed(name)) return [styleNamed(name)];
  const own = owner
    ? [
        api[object]?.[`${name}_static`],
        builtins[object]?.[name],
        api[owner]?.[name],
        builtins[owner.replace("Readonly", "")]?.[name],
      ]
    : [api[name], builtins[name], api.Window[name]];
  // The data lists a mixin's members under each interface that has them.
  return own.some(Boolean) ||
    !/^(Global|Parent|Child|Navigator|Window|Document|Animatable|Body|ARIA|HTMLOrSVG)/.test(owner)
    ? own
    : everywhere(name);
}

/** @param {string} name */
function everywhere(name) {
  return Object.values(api).map((members) => members[name]);
}

/** @param {string} name as a script spells it */
function styleNamed(name) {
  return css.properties[name.replace(/[A-Z]/g, "-$&").toLowerCase()];
}

/** Selectors, events and keyframes are features too. @param {any} call @param {Report} report */
function checkArgument({ callee, arguments: [first], loc }, report) {
  const [method, line] = [callee.property?.name ?? callee.name, loc.start.line];
  if (typeof first.value === "string" && TAKE_SELECTORS.includes(method)) {
    checkStyles(first.value, (_, what, browsers) => report(line, what, browsers), "selectorList");
  } else if (typeof first.value === "string" && method === "addEventListener") {
    report(line, `the event ${first.value}`, allLacking(everywhere(`${first.value}_event`)));
  } else if (method === "animate") {
    for (const { key } of (first.elements ?? [first]).flatMap((/** @type {any} */ frame) => frame.properties ?? [])) {
      if (key?.name && key.name !== "offset") report(line, key.name, lacking(styleNamed(key.name)));
    }
  }
}
