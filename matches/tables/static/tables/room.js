// Adds this browser's randomness to the shuffles. It is made only once the page shows the secret's hash.
import { csrfToken } from "../site/site.js";

const RETRY_MS = 1000;

function randomHex() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** @param {string} url @param {string} entropy */
async function send(url, entropy) {
  try {
    const body = new URLSearchParams({ entropy });
    const answer = await fetch(url, { method: "POST", headers: { "X-CSRFToken": csrfToken() }, body });
    if (answer.status < 500) {
      document.body.dispatchEvent(new Event("room-changed"));
      return;
    }
  } catch {
    // The network is down: try again below.
  }
  setTimeout(send, RETRY_MS, url, entropy);
}

const url = document.querySelector("[data-entropy-url]")?.getAttribute("data-entropy-url");
if (url) {
  const entropy = randomHex();
  document.querySelector("#my-entropy")?.replaceChildren(entropy);
  send(url, entropy);
}

// A phone slows the timers of a hidden tab, and the host has usually been away in a chat, passing on the link.
document.addEventListener("visibilitychange", () => {
  if (!document.hidden) document.body.dispatchEvent(new Event("room-changed"));
});
