// Keeps the screen on while a match is in play.
// Past the floor, all of this file: a browser with no wake lock, as any is on plain HTTP, lets its screen sleep.

let isWanted = false;
/** Held or asked for. @type {Promise<WakeLockSentinel | void> | null} */
let lock = null;

function take() {
  if (!isWanted || lock || document.hidden || !navigator.wakeLock) return;
  const forget = () => {
    if (lock === asked) lock = null;
  };
  const asked = navigator.wakeLock.request("screen").then((held) => {
    held.addEventListener("release", forget);
    return held;
  }, forget);
  lock = asked;
}

/** @param {boolean} wanted */
export function keepAwake(wanted) {
  if (wanted === isWanted) return;
  isWanted = wanted;
  lock?.then((held) => held?.release());
  lock = null;
  take();
}

// A browser takes the lock away from a hidden page, and Safari may refuse it until the page is touched.
document.addEventListener("visibilitychange", take);
document.addEventListener("click", take, { capture: true });
