// Finds the elements and attributes that a template uses.
import { allLacking, data, lacking } from "./support.js";

const { elements, global_attributes: globalAttributes } = data.html;
/** Hints, which a browser that lacks them does well without. */
const HINTS = ["autocapitalize", "autocorrect", "autofocus", "spellcheck"];

/** @param {string} source @param {import("./support.js").Report} report */
export function checkTemplate(source, report) {
  const markup = source.replace(/\{%.*?%\}|\{\{.*?\}\}/g, " ").replace(/="[^"\n]*"/g, "");
  for (const { 1: tag, 2: attributes, index } of markup.matchAll(/<([a-z]\w*)([^>]*)>/g)) {
    const line = markup.slice(0, index).split("\n").length;
    report(line, `<${tag}>`, lacking(elements[tag]));
    for (const name of attributes.split(/\s+/).filter((name) => !HINTS.includes(name))) {
      report(line, `<${tag} ${name}>`, allLacking([elements[tag]?.[name], globalAttributes[name]]));
    }
  }
}
