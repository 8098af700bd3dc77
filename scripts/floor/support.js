// Whether the oldest browsers that the site serves have a feature, by MDN's data.
import { createRequire } from "node:module";

export const data = createRequire(import.meta.url)("@mdn/browser-compat-data");

export const FLOOR = { safari_ios: "15.4", chrome: "100", chrome_android: "100" };

/** @param {string} version such as "15.4" or "≤37" @param {string} floor */
function isReached(version, floor) {
  return version.replace("≤", "").localeCompare(floor, "en", { numeric: true }) <= 0;
}

/**
 * The browsers at the floor that lack a feature, in words, or "" if none does or the data doesn't know of it.
 * @param {any} feature a node of the data @param {string[]} [prefixes] those that the source gives as well
 * @returns {string}
 */
export function lacking(feature, prefixes = []) {
  if (!feature?.__compat) return "";
  const isEnough = (/** @type {any} */ way, /** @type {string} */ floor) =>
    way.version_added &&
    isReached(way.version_added, floor) &&
    !(way.version_removed && isReached(way.version_removed, floor)) &&
    !way.flags &&
    !way.alternative_name &&
    (!way.prefix || prefixes.includes(way.prefix));
  return Object.entries(FLOOR)
    .filter(([browser, floor]) => ![feature.__compat.support[browser] ?? []].flat().some((way) => isEnough(way, floor)))
    .map(([browser, floor]) => `${data.browsers[browser].name} ${floor}`)
    .join(", ");
}

/** For a name that may mean any of several features: "" if one of them will do. @param {any[]} features */
export function allLacking(features) {
  const verdicts = features.filter((feature) => feature?.__compat).map((feature) => lacking(feature));
  return verdicts.every(Boolean) ? (verdicts[0] ?? "") : "";
}

/** @typedef {(line: number, what: string, browsers: string) => void} Report does nothing if `browsers` is empty */
