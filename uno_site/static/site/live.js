// Keeps a page's `{% live %}` parts up to date. One socket says what has changed; a slow poll is only a net.
import { LiveParts } from "./live-parts.js";
import { checkAccountAfterHangUp, giveWay, showOffline } from "./site.js";

// The server pings every ten seconds.
const SILENCE_MS = 25_000;
const LONGEST_RETRY_MS = 8000;
// The page is no longer this user's, or was never this site's.
const FINAL_CODES = [4400, 4401];

const setup = /** @type {HTMLElement} */ (document.querySelector("script[data-permit]")).dataset;
/** @type {Record<string, string>} */
const versions = JSON.parse(setup.versions ?? "{}");
const parts = new LiveParts();
/** @type {WebSocket | undefined} */
let socket;
let [timer, failures, heardAt, ended] = [0, 0, 0, false];

function open() {
  hangUp();
  const query = new URLSearchParams({ permit: setup.permit ?? "", ...versions });
  socket = new WebSocket(`${location.origin.replace(/^http/, "ws")}/ws/page/?${query}`);
  socket.onmessage = ({ data }) => hear(JSON.parse(data));
  socket.onclose = ({ code }) => drop(code);
  timer = setTimeout(drop, SILENCE_MS);
}

function hangUp() {
  clearTimeout(timer);
  if (!socket) return;
  socket.onmessage = socket.onclose = null;
  socket.close();
}

/** @param {{ping?: true, go?: string, changed?: string, version: string, change: string, code?: string}} frame */
function hear(frame) {
  if (frame.code) return;
  clearTimeout(timer);
  [timer, failures, heardAt] = [setTimeout(drop, SILENCE_MS), 0, Date.now()];
  showOffline(false);
  if (frame.ping) socket?.send("{}");
  if (frame.go) location.assign(frame.go);
  if (frame.changed) {
    versions[frame.changed] = frame.version;
    parts.changed(frame.changed, frame.change);
  }
}

function drop(code = 0) {
  hangUp();
  heardAt = 0;
  ended = FINAL_CODES.includes(code);
  if (ended) return checkAccountAfterHangUp().then(() => parts.refreshAll(), giveWay);
  if (failures > 1) showOffline(true);
  timer = setTimeout(open, Math.min(LONGEST_RETRY_MS, 500 * 2 ** failures++) * (0.5 + Math.random() / 2));
}

/** A socket can die without closing, as when a phone sleeps or changes network. @param {Event} event */
function wake({ type }) {
  const doubtful = type !== "visibilitychange" || (!document.hidden && Date.now() - heardAt > 2000);
  if (doubtful && !ended) open();
}

// From a script that has just changed what the page shows.
document.addEventListener("live:stale", () => parts.refreshAll());
document.addEventListener("visibilitychange", wake);
addEventListener("online", wake);
addEventListener("pageshow", (event) => event.persisted && wake(event));
addEventListener("pagehide", hangUp);
open();
