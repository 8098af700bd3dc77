// Cards in flight. The table is always drawn in its new state first, so motion never delays play.
import { cardElement } from "./cards.js";

const EASE = "cubic-bezier(0.2, 0.8, 0.25, 1)";
const reduced = matchMedia("(prefers-reduced-motion: reduce)");

export function mayMove() {
  return !reduced.matches && !document.hidden;
}

/** @param {DOMRect} from @param {DOMRect} to */
function offset(from, to) {
  const x = from.left + from.width / 2 - (to.left + to.width / 2);
  const y = from.top + from.height / 2 - (to.top + to.height / 2);
  return { translate: `${x}px ${y}px`, scale: String(Math.min(2, from.width / (to.width || 1))) };
}

/** Brings an element to its place from somewhere else. @param {Element} element @param {DOMRect} from */
export function arrive(element, from, delay = 0) {
  const start = offset(from, element.getBoundingClientRect());
  element.animate([start, { translate: "0 0", scale: "1" }], { duration: 360, delay, easing: EASE, fill: "backwards" });
}

/** Sends card backs across the table. @param {HTMLElement} table @param {DOMRect} from @param {DOMRect} to */
export function send(table, from, to, count = 1, delay = 0) {
  const origin = table.getBoundingClientRect();
  for (let index = 0; index < count; index++) {
    const card = cardElement("back");
    card.classList.add("flying");
    card.style.setProperty("--card-width", `${from.width}px`);
    card.style.setProperty("left", `${from.left - origin.left}px`);
    card.style.setProperty("top", `${from.top - origin.top}px`);
    table.append(card);
    const steps = [
      { translate: "0 0", scale: "1", opacity: 1 },
      { ...offset(to, from), opacity: 0.7 },
    ];
    const flight = card.animate(steps, { duration: 420, delay: delay + index * 70, easing: EASE });
    flight.onfinish = flight.oncancel = () => card.remove();
  }
}

/** @param {Element} element */
export function shake(element) {
  if (mayMove()) element.animate({ rotate: ["0deg", "-5deg", "5deg", "-3deg", "0deg"] }, 280);
}
