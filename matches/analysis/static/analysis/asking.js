// Asks for a match's analysis. The page's socket then brings its progress.
import { request } from "../table/requests.js";

/** @param {HTMLButtonElement} button */
async function ask(button) {
  button.disabled = true;
  try {
    await request(button.dataset.url ?? "", {});
    document.dispatchEvent(new Event("live:stale"));
  } catch (error) {
    document.getElementById("ask-note")?.replaceChildren(/** @type {Error} */ (error).message);
  }
  button.disabled = false;
}

document.addEventListener("click", ({ target }) => {
  if (target instanceof HTMLButtonElement && target.id === "ask") ask(target);
});
const unasked = document.querySelector("#ask[data-at-once]");
if (unasked instanceof HTMLButtonElement) ask(unasked);
