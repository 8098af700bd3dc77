// Draws attention to a new call, lets one be put off, and answers without leaving the page.
import { showOffline } from "../site/site.js";

const PUT_OFF = "calls.putOff";
/** @type {Set<string>} */
const putOff = new Set(sessionStorage.getItem(PUT_OFF)?.split(" "));
let [announced, mark] = ["", ""];

function draw() {
  const calls = [.../** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-call]"))];
  for (const call of calls) call.hidden = putOff.has(call.dataset.call ?? "");
  const { call = "", says = "" } = calls.find(({ hidden }) => !hidden)?.dataset ?? {};
  if (call === announced) return;
  const title = document.title.replace(mark, "");
  [announced, mark] = [call, says && `● ${says} · `];
  document.title = mark + title;
  document.getElementById("calls-news")?.replaceChildren(says);
  // Past the floor: a browser that can't say whether it has been touched stays still.
  if (call && navigator.userActivation?.hasBeenActive) navigator.vibrate?.([120, 80, 120]);
}

document.addEventListener("live:swapped", draw);

document.addEventListener("click", ({ target }) => {
  const call = target instanceof Element && target.closest(".dismiss")?.closest("[data-call]");
  if (!call) return;
  putOff.add(call.getAttribute("data-call") ?? "");
  sessionStorage.setItem(PUT_OFF, [...putOff].join(" "));
  draw();
});

// The socket brings what comes of it.
document.addEventListener("submit", (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  if (!form.matches(".calls [data-stay]")) return;
  event.preventDefault();
  fetch(form.action, { method: "POST", body: new FormData(form), redirect: "manual" }).catch(() => showOffline(true));
});
