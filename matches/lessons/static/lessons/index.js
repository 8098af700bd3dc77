// The list of lessons: ticks those that are finished, and leads to the first that isn't.
import { gettext } from "../site/i18n.js";
import { cardElement } from "../table/cards.js";
import { byId } from "../table/dom.js";
import { finished } from "./progress.js";

const links = [.../** @type {NodeListOf<HTMLAnchorElement>} */ (document.querySelectorAll("[data-lesson]"))];
const start = /** @type {HTMLAnchorElement} */ (byId("start"));

function show() {
  const done = finished();
  const left = links.filter((link) => !done.includes(link.dataset.lesson ?? ""));
  for (const link of links) link.querySelector(".badge")?.toggleAttribute("hidden", left.includes(link));
  if (left.length === links.length) return;
  start.href = (left[0] ?? links[0]).href;
  start.textContent = left.length ? gettext("Continue the lessons") : gettext("Start again");
}

for (const place of document.querySelectorAll(".lesson-card")) {
  place.append(cardElement(place.getAttribute("data-shows") ?? ""));
}
show();
for (const type of ["pageshow", "storage"]) addEventListener(type, show);
