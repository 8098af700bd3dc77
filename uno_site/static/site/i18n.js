// Translation for ES modules. base.html loads the page's catalogue before any module runs; English needs none.

/** @type {{messages: Record<string, string[]>, plural: (count: number) => number | boolean}} */
const catalogue = Reflect.get(globalThis, "unoCatalogue") ?? { messages: {}, plural: () => 0 };
const messages = new Map(Object.entries(catalogue.messages));

/** @param {string} text */
export function gettext(text) {
  return messages.get(text)?.[0] ?? text;
}

/** For a word with several meanings. @param {string} context @param {string} text */
export function pgettext(context, text) {
  return messages.get(`${context}\u0004${text}`)?.[0] ?? text;
}

/** @param {string} one @param {string} many @param {number} count */
export function ngettext(one, many, count) {
  return messages.get(one)?.[Number(catalogue.plural(count))] ?? (count === 1 ? one : many);
}

/**
 * Fills each `%(name)s` or `%(name)d`. The result is plain text: never assign it to innerHTML.
 * @param {string} text @param {Record<string, unknown>} values
 */
export function interpolate(text, values) {
  return text.replace(/%\((\w+)\)[sd]/g, (whole, name) => (name in values ? String(values[name]) : whole));
}
