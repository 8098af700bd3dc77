// Which lessons this browser has finished.
import { recall, remember } from "../table/stored.js";

/** @returns {string[]} */
export function finished() {
  /** @type {unknown} */
  const slugs = recall("localStorage", "lessons", []);
  return Array.isArray(slugs) ? slugs : [];
}

/** @param {string} slug @param {boolean} isLast after the last lesson, pages stop offering them */
export function finish(slug, isLast) {
  remember("localStorage", "lessons", [...new Set([...finished(), slug])]);
  if (isLast) remember("localStorage", "lessons-offer", false);
}
