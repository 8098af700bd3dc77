// What every page does: local times, copying, confirmations, the menu, htmx's CSRF header and failures,
// and giving way when its account is no longer the browser's.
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

// With no page to go back to, as after tapping a notification, the link leads home.
document.querySelector(".site-back")?.addEventListener("click", (event) => {
  if (history.length === 1 || !document.referrer) return;
  event.preventDefault();
  history.back();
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

// The server acts once for each showing of a form. Coming back to a page shows its forms anew.
let [showing, isSending] = ["", false];
addEventListener("pageshow", ({ persisted }) => {
  const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  if (persisted || arrival?.type === "back_forward") showing = String(Date.now());
  isSending = false;
  if (showing) checkOnReturn();
});

// Listening on the window leaves alone the forms that a script sends itself.
addEventListener("submit", (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  if (event.defaultPrevented || form.getAttribute("method") !== "post") return;
  isSending = true;
  if (!showing) return;
  form.querySelector("[name=showing]")?.remove();
  form.append(Object.assign(document.createElement("input"), { type: "hidden", name: "showing", value: showing }));
});

// Whose page this is. See matches/accounts/open_tabs.py.
const account = document.querySelector("meta[name=account]")?.getAttribute("content");
const SENDING_MS = 5000;
const NEW_COOKIE_MS = 2000;

function browsersAccount() {
  return /(?:^|; )account=([^;]*)/.exec(document.cookie)?.[1] ?? "";
}

/** Hides the page at once, and fetches it as whoever is here now. */
export function giveWay() {
  document.documentElement.hidden = true;
  // A form that logs out or in has its own page to go to.
  setTimeout(() => location.replace(location.pathname + location.search), isSending ? SENDING_MS : 0);
}

function checkBrowser() {
  if (typeof account === "string" && account !== browsersAccount()) giveWay();
}

/** Gives way if the log-in has ended, here or from another device. Throws if the server can't be reached. */
async function checkAccount() {
  checkBrowser();
  if (account && (await fetch("/api/v1/accounts/me/")).status === 401) giveWay();
}

/**
 * For a page whose socket was closed for good. Another tab may be logging in, and a request made before its new cookie
 * has come would be answered by deleting that cookie. Once it has come, that tab says so.
 */
export async function checkAccountAfterHangUp() {
  await new Promise((resolve) => setTimeout(resolve, NEW_COOKIE_MS));
  await checkAccount();
}

/** A page with a socket is told by the server. */
function checkOnReturn() {
  if (document.querySelector("script[data-permit], #table-setup")) checkBrowser();
  else checkAccount().catch(() => {});
}

document.addEventListener("visibilitychange", () => document.hidden || checkOnReturn());
addEventListener("storage", ({ key }) => key === "account" && checkBrowser());
checkBrowser();
try {
  localStorage.setItem("account", browsersAccount());
  // Such as moves that the last account had yet to send.
  if (sessionStorage.getItem("account") !== browsersAccount()) sessionStorage.clear();
  sessionStorage.setItem("account", browsersAccount());
} catch {
  // With storage forbidden, other tabs find out when they are next looked at.
}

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

// A strip of tabs may be wider than a phone.
for (const tab of document.querySelectorAll(".tabs > [aria-current]")) {
  const strip = /** @type {HTMLElement} */ (tab.parentElement);
  strip.scrollLeft += tab.getBoundingClientRect().right - strip.getBoundingClientRect().right;
}

showLocalTimes();
setInterval(showLocalTimes, 60_000);
