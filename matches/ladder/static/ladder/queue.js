// Counts the wait up, and tells the server at once when this page goes. Its silence would say so a few seconds later.

let shownAt = Date.now();

function showProgress() {
  const { waited, reach, widening } = document.getElementById("progress")?.dataset ?? {};
  const since = Math.floor((Date.now() - shownAt) / 1000);
  const seconds = Number(waited) + since;
  const clock = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  document.getElementById("waited")?.replaceChildren(clock);
  document.getElementById("reach")?.replaceChildren(String(Number(reach) + since * Number(widening)));
}

let shown = document.getElementById("progress");
document.addEventListener("live:swapped", () => {
  if (!shown?.isConnected) [shown, shownAt] = [document.getElementById("progress"), Date.now()];
});
setInterval(showProgress, 250);

addEventListener("pagehide", () => {
  const form = /** @type {HTMLFormElement | null} */ (document.querySelector("form[data-away]"));
  if (form) navigator.sendBeacon(form.dataset.away ?? "", new FormData(form));
});
