// The waiting room: adds this browser's randomness to the shuffles, and tells screen readers who comes and goes.
import { csrfToken } from "../site/site.js";
import { ownRandomness } from "../table/randomness.js";

const RETRY_MS = 2000;

/** @param {string} url @param {string} entropy */
async function send(url, entropy) {
  const headers = { "X-CSRFToken": csrfToken(), "Content-Type": "application/json" };
  const answer = await fetch(url, { method: "POST", headers, body: JSON.stringify({ entropy }) }).catch(() => null);
  // A crowd that was turned away together must not come back together.
  if (!answer || answer.status >= 500) setTimeout(send, RETRY_MS * (0.5 + Math.random()), url, entropy);
}

const entropyUrl = document.querySelector("[data-entropy-url]")?.getAttribute("data-entropy-url");
if (entropyUrl) {
  const entropy = ownRandomness();
  document.querySelector("#my-entropy")?.replaceChildren(entropy);
  send(entropyUrl, entropy);
}
document.addEventListener("live:swapped", () => {
  document.querySelector("#room-news")?.replaceChildren(document.querySelector("#room .badge.live")?.textContent ?? "");
});
