// A table in a background tab is connected, but nobody is looking at it. This tells the server, which then calls them.
import { csrfToken } from "../site/site.js";

// A page that is only giving way to the next is gone before this has passed.
const SETTLE_MS = 300;

const { url = "", always } = /** @type {HTMLElement} */ (document.getElementById("looking")).dataset;
let toldHidden = false;

function tell() {
  toldHidden = document.hidden;
  navigator.sendBeacon(url, new URLSearchParams({ hidden: String(toldHidden), csrfmiddlewaretoken: csrfToken() }));
}

// A quick match has nothing to tell of but its start, so its page speaks only if it was opened unseen.
if (always || document.hidden) tell();
document.addEventListener("visibilitychange", () => {
  if (always || toldHidden) setTimeout(tell, SETTLE_MS);
});
