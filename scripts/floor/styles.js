// Finds the features that a style sheet uses.
import { parse, walk } from "css-tree";
import { allLacking, data, lacking } from "./support.js";

/** @typedef {import("./support.js").Report} Report */

const { properties, selectors, types, "at-rules": atRules } = data.css;
const FUNCTION_GROUPS = [
  types,
  types.color,
  types.image,
  types.gradient,
  types["easing-function"],
  types["basic-shape"],
];
/** The data files these units under one name. @type {[RegExp, string][]} */
const UNIT_GROUPS = [
  [/^cq/, "container_query_length_units"],
  [/^dv/, "viewport_percentage_units_dynamic"],
  [/^sv/, "viewport_percentage_units_small"],
  [/^lv/, "viewport_percentage_units_large"],
];

/** Without these a page is no harder to use. */
const POLISH = /^(cursor|text-wrap|overscroll-behavior|scrollbar-)/;

/** @param {string} source @param {Report} report @param {string} [context] what css-tree is to read it as */
export function checkStyles(source, report, context = "stylesheet") {
  const sheet = parse(source, { context, positions: true, parseCustomProperty: true });
  walk(sheet, function (/** @type {any} */ node) {
    const note = (/** @type {string} */ what, /** @type {any} */ feature) =>
      report(node.loc.start.line, what, lacking(feature));
    if (this.rule && (node.type === "Rule" || node.type === "Atrule")) note("nesting", selectors.nesting);
    // The parser leaves a nested rule unread, unless it starts with an ampersand.
    if (this.rule && node.type === "Raw" && node.value.includes("{")) note("nesting", selectors.nesting);
    switch (node.type) {
      case "Atrule":
        return node.name === "supports" ? walk.skip : note(`@${node.name}`, atRules[node.name]);
      case "FeatureRange":
        return note("a range in a media query", atRules.media.range_syntax);
      case "Feature":
        return note(`(${node.name})`, atRules.media[node.name]);
      case "Nth":
        return node.selector && note(":nth-child(… of …)", selectors["nth-child"].of_syntax);
      case "PseudoClassSelector":
      case "PseudoElementSelector":
        return node.name.startsWith("-") || note(`:${node.name}`, selectors[node.name]);
      case "Declaration":
        return checkDeclaration(node, this.block?.children.toArray() ?? [], report);
    }
  });
}

/** @param {any} declaration @param {any[]} block @param {Report} report */
function checkDeclaration(declaration, block, report) {
  const { property, value, loc } = declaration;
  if (POLISH.test(property)) return;
  // The data dates alignments by their arrival in flex boxes. Grids have had them all along.
  const isFlex = block.some((other) => other.property === "display" && /flex/.test(other.value.children?.first?.name));
  if (/^(align|justify|place)-/.test(property) && !isFlex) return;
  const prefixes = block.some((other) => other.property === `-webkit-${property}`) ? ["-webkit-"] : [];
  report(loc.start.line, property, lacking(properties[property], prefixes));

  /** @type {[string, string][]} */
  const used = [];
  // A browser keeps a value with a variable unread, and so never goes back to the one before.
  let isReadLate = property.startsWith("--");
  walk(value, (/** @type {any} */ { type, name, unit, children }) => {
    if (type === "Dimension") {
      const group = UNIT_GROUPS.find(([pattern]) => pattern.test(unit))?.[1];
      used.push([`the unit ${unit}`, lacking(types.length[group ?? unit])]);
    } else if (type === "Function") {
      isReadLate ||= name === "var" || name === "env";
      used.push([`${name}()`, allLacking(FUNCTION_GROUPS.map((group) => group[name]))]);
      if (children.first?.name === "from") used.push([`${name}(from …)`, lacking(types.color[name]?.relative_syntax)]);
    } else if (type === "Identifier")
      used.push([`${property}: ${name}`, lacking(properties[property]?.[name], prefixes)]);
  });
  const hasFallback = block.slice(0, block.indexOf(declaration)).some((other) => other.property === property);
  if (isReadLate || !hasFallback) for (const [what, browsers] of used) report(loc.start.line, what, browsers);
}
