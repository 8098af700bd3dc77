// What every page does: local times, copying, confirmations, the menu, and htmx's CSRF header and failures.
import { copyLink } from "./copy.js";
import { showLocalTimes } from "./times.js";

/** The token for an X-CSRFToken header. */
export function csrfToken() {
  return document.querySelector("meta[name=csrf-token]")?.getAttribute("content") ?? "";
}

/** @param {Element | null} [except] */
function closeMenu(except) {
  const menu = document.querySelector(".site-menu[open]");
  if (menu && menu !== except) menu.removeAttribute("open");
}

document.addEventListener("click", ({ target }) => {
  if (!(target instanceof Element)) return;
  closeMenu(target.closest(".site-menu"));
  const button = target.closest("[data-copy]");
  if (button) copyLink(button);
});

document.addEventListener("keydown", ({ key }) => {
  if (key === "Escape") closeMenu();
});

document.addEventListener(
  "submit",
  (event) => {
    const form = /** @type {HTMLFormElement} */ (event.target);
    const question = event.submitter?.dataset.confirm ?? form.dataset.confirm;
    if (question && !confirm(question)) {
      event.preventDefault();
      event.stopPropagation();
    }
  },
  { capture: true },
);

// A double tap must not open two tables. Listening on the window leaves alone the forms that a script sends itself.
/** @type {WeakSet<EventTarget>} */
const justSent = new WeakSet();
addEventListener("submit", (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  if (event.defaultPrevented || form.getAttribute("method") !== "post") return;
  if (justSent.has(form)) event.preventDefault();
  justSent.add(form);
  setTimeout(() => justSent.delete(form), 2000);
});

document.addEventListener("htmx:configRequest", (event) => {
  /** @type {CustomEvent} */ (event).detail.headers["X-CSRFToken"] = csrfToken();
});

document.addEventListener("htmx:afterRequest", (event) => {
  const { xhr, successful } = /** @type {CustomEvent} */ (event).detail;
  if (successful || xhr.status >= 500) showOffline(!successful);
});
document.addEventListener("htmx:sendError", () => showOffline(true));
document.addEventListener("htmx:afterSwap", showLocalTimes);
document.addEventListener("live:swapped", showLocalTimes);

/** @param {boolean} offline */
export function showOffline(offline) {
  document.querySelector(".site-offline")?.toggleAttribute("hidden", !offline);
}

showLocalTimes();
setInterval(showLocalTimes, 60_000);
