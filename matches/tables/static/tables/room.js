// The waiting room: adds this browser's randomness to the shuffles, and hears of changes at once.
import { csrfToken } from "../site/site.js";

const RETRY_MS = 2000;

/** Has htmx fetch the seats now, without waiting for its next poll. */
function refresh() {
  document.body.dispatchEvent(new Event("room-changed"));
}

function randomHex() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** @param {string} url @param {string} entropy */
async function sendEntropy(url, entropy) {
  const headers = { "X-CSRFToken": csrfToken(), "Content-Type": "application/json" };
  const answer = await fetch(url, { method: "POST", headers, body: JSON.stringify({ entropy }) }).catch(() => null);
  if (!answer || answer.status >= 500) setTimeout(sendEntropy, RETRY_MS, url, entropy);
  else refresh();
}

/**
 * Browsers slow the timers of a hidden tab but not its sockets, and a host is usually away in a chat.
 * @param {string} path
 */
function listen(path) {
  const socket = new WebSocket(location.origin.replace(/^http/, "ws") + path);
  socket.addEventListener("message", ({ data }) => {
    const frame = JSON.parse(data);
    if ("table" in frame || "seq" in frame) refresh();
  });
  socket.addEventListener("close", ({ code }) => {
    refresh();
    // 4400 to 4499 are refusals. Anything else, such as a database that is down, may pass.
    if (code < 4400 || code >= 4500) setTimeout(listen, RETRY_MS, path);
  });
}

/** @param {string} name */
const setting = (name) => document.querySelector(`[${name}]`)?.getAttribute(name);

// htmx starts listening on this event too, and was loaded first.
document.addEventListener("DOMContentLoaded", () => {
  const entropyUrl = setting("data-entropy-url");
  const socketPath = setting("data-socket");
  if (entropyUrl) {
    // Made only now that the page holds the secret's hash, so the server was bound to its secret first.
    const entropy = randomHex();
    document.querySelector("#my-entropy")?.replaceChildren(entropy);
    sendEntropy(entropyUrl, entropy);
  }
  if (socketPath) listen(socketPath);
});
document.addEventListener("visibilitychange", refresh);
