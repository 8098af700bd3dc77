// Cards in flight. The table is always drawn in its new state first, so motion never delays play.
// Only transforms and opacity are animated: they need no layout and no painting.
import { cardElement } from "./cards.js";

export const FLIGHT_MS = 400;
const EASE = "cubic-bezier(0.2, 0.8, 0.25, 1)";

export function mayMove() {
  return !matchMedia("(prefers-reduced-motion: reduce)").matches && !document.hidden;
}

/** Milliseconds between the cards of a penalty: slow enough to count, and over within a second. @param {number} count */
export function dealingGap(count) {
  return Math.min(160, 900 / count);
}

/** The transform that puts what is at `to` at `from`. @param {DOMRect} from @param {DOMRect} to */
function offset(from, to) {
  const x = from.left + from.width / 2 - (to.left + to.width / 2);
  const y = from.top + from.height / 2 - (to.top + to.height / 2);
  return `translate(${x}px, ${y}px) scale(${Math.min(2, from.width / (to.width || 1))})`;
}

/** Brings an element to its place from somewhere else. @param {HTMLElement} element @param {DOMRect} from @param {DOMRect} place */
export function arrive(element, from, place, delay = 0) {
  if (from.left === place.left && from.top === place.top && from.width === place.width) return;
  const transform = [
    `${offset(from, place)} rotate(0deg)`,
    `translate(0px, 0px) scale(1) ${element.style.transform || "rotate(0deg)"}`,
  ];
  element.animate({ transform }, { duration: 360, delay, easing: EASE, fill: "backwards" });
}

/** @param {Element} element @param {number} delay */
export function appear(element, delay) {
  element.animate({ opacity: [0, 1] }, { duration: 120, delay, fill: "backwards" });
}

/**
 * Sends card backs across the table, straight or by way of another place.
 * @param {HTMLElement} table @param {DOMRect} origin the table's own box @param {DOMRect} from @param {DOMRect} to
 * @param {{count: number, gap: number, delay?: number, duration?: number, via?: DOMRect}} flight
 */
export function send(table, origin, from, to, { count, gap, delay = 0, duration = FLIGHT_MS, via }) {
  const steps = [
    { transform: "translate(0px, 0px) scale(1)", opacity: 1 },
    ...(via ? [{ transform: offset(via, from), opacity: 1 }] : []),
    { transform: offset(to, from), opacity: 0.8 },
  ];
  for (let index = 0; index < count; index++) {
    const card = cardElement("back");
    card.classList.add("flying");
    card.style.setProperty("--card-width", `${from.width}px`);
    card.style.setProperty("left", `${from.left - origin.left}px`);
    card.style.setProperty("top", `${from.top - origin.top}px`);
    table.append(card);
    const flight = card.animate(steps, { duration, delay: delay + index * gap, easing: "ease-in-out" });
    flight.onfinish = flight.oncancel = () => card.remove();
  }
}

/** @param {Element} element */
export function shake(element) {
  if (mayMove()) element.animate({ transform: [0, -5, 5, -3, 0].map((angle) => `rotate(${angle}deg)`) }, 280);
}
