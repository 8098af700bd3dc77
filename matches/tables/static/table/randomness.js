// This browser's part in the shuffles.
import { csrfToken } from "../site/site.js";

const RETRY_MS = 2000;

/** @param {string} url @param {string} entropy */
async function send(url, entropy) {
  const headers = { "X-CSRFToken": csrfToken(), "Content-Type": "application/json" };
  const answer = await fetch(url, { method: "POST", headers, body: JSON.stringify({ entropy }) }).catch(() => null);
  // A crowd that was turned away together must not come back together.
  if (!answer || answer.status >= 500) setTimeout(send, RETRY_MS * (0.5 + Math.random()), url, entropy);
}

/**
 * Call it only once the page holds the secret's hash, so that the server was bound to its secret first.
 * @param {string} url
 * @returns {string} the randomness that is on its way
 */
export function addRandomness(url) {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  const entropy = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
  send(url, entropy);
  return entropy;
}
