// What the browser remembers. Storage may be switched off or full, and the table must work without it.

/** @template T @param {"localStorage" | "sessionStorage"} store @param {string} key @param {T} fallback @returns {T} */
export function recall(store, key, fallback) {
  try {
    return JSON.parse(window[store].getItem(`uno.${key}`) ?? "null") ?? fallback;
  } catch {
    return fallback;
  }
}

/** @param {"localStorage" | "sessionStorage"} store @param {string} key @param {unknown} value */
export function remember(store, key, value) {
  try {
    window[store].setItem(`uno.${key}`, JSON.stringify(value));
  } catch {
    // It then lasts until the page is closed.
  }
}

/** Ties a checkbox to a preference that outlives the page. @param {string} id */
export function preference(id) {
  const box = /** @type {HTMLInputElement} */ (document.getElementById(id));
  box.checked = recall("localStorage", id, box.checked);
  box.addEventListener("change", () => remember("localStorage", id, box.checked));
  return box;
}
