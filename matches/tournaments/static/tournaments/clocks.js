// Counts the board's clocks down by the server's time, turns the projector's slides, and prints the cards.

const SLIDE_MS = 12_000;
const serverSeconds = Number(document.querySelector("[data-server-time]")?.getAttribute("data-server-time"));
const ahead = serverSeconds - Date.now() / 1000;

function showClocks() {
  for (const clock of document.querySelectorAll("[data-until]")) {
    const now = Number(clock.getAttribute("data-stopped") ?? Date.now() / 1000 + ahead);
    const left = Math.max(0, Math.floor(Number(clock.getAttribute("data-until")) - now));
    clock.textContent = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
  }
}

document.addEventListener("live:swapped", showClocks);
document.addEventListener("live:request", (event) => {
  /** @type {CustomEvent} */ (event).detail["X-Slide"] = String(Math.floor(performance.now() / SLIDE_MS));
});
document.querySelector("[data-print]")?.addEventListener("click", () => print());

showClocks();
setInterval(showClocks, 1000);
