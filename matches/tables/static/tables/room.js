// The waiting room: adds this browser's randomness to the shuffles, and tells screen readers who comes and goes.
import { csrfToken } from "../site/site.js";

const RETRY_MS = 2000;

function randomHex() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** @param {string} url @param {string} entropy */
async function sendEntropy(url, entropy) {
  const headers = { "X-CSRFToken": csrfToken(), "Content-Type": "application/json" };
  const answer = await fetch(url, { method: "POST", headers, body: JSON.stringify({ entropy }) }).catch(() => null);
  if (!answer || answer.status >= 500) setTimeout(sendEntropy, RETRY_MS, url, entropy);
}

const entropyUrl = document.querySelector("[data-entropy-url]")?.getAttribute("data-entropy-url");
if (entropyUrl) {
  // Made only now that the page holds the secret's hash, so the server was bound to its secret first.
  const entropy = randomHex();
  document.querySelector("#my-entropy")?.replaceChildren(entropy);
  sendEntropy(entropyUrl, entropy);
}
document.addEventListener("live:swapped", () => {
  document.querySelector("#room-news")?.replaceChildren(document.querySelector("#room .badge.live")?.textContent ?? "");
});
