// The waiting room: adds this browser's randomness to the shuffles, and tells screen readers who comes and goes.
import { addRandomness } from "../table/randomness.js";

const entropyUrl = document.querySelector("[data-entropy-url]")?.getAttribute("data-entropy-url");
if (entropyUrl) document.querySelector("#my-entropy")?.replaceChildren(addRandomness(entropyUrl));
document.addEventListener("live:swapped", () => {
  document.querySelector("#room-news")?.replaceChildren(document.querySelector("#room .badge.live")?.textContent ?? "");
});
