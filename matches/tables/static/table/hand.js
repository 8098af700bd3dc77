// The hand at the bottom of the table. Cards shrink, in as many rows as it takes, but never below a fingertip.
import { cardElement, sorted } from "./cards.js";
import { arrange, el } from "./dom.js";

const [GAP, SMALLEST, LARGEST, SHAPE] = [4, 28, 104, 1.5];
const FINGERTIP = 44;

/**
 * The widest cards that fit the box, in even rows. Below the smallest size the hand scrolls instead.
 * @param {number} count @param {number} width @param {number} height
 */
export function fit(count, width, height) {
  let best = { size: SMALLEST, columns: Math.max(1, Math.floor((width + GAP) / (SMALLEST + GAP))) };
  for (let rows = 1; rows <= count; rows++) {
    const columns = Math.ceil(count / rows);
    const size = Math.floor(Math.min(LARGEST, (width + GAP) / columns - GAP, ((height + GAP) / rows - GAP) / SHAPE));
    if (size > best.size) best = { size, columns };
  }
  return best;
}

/**
 * For a hand whose whole cards would be too narrow to tap. They stand edge to edge, and each row shows only a strip
 * from the top. Strips that would be lower than a fingertip scroll instead.
 * @param {number} count @param {number} width @param {number} height
 */
export function fitInStrips(count, width, height) {
  const most = Math.max(1, Math.floor(width / FINGERTIP));
  const rows = Math.ceil(count / most);
  const columns = Math.ceil(count / rows);
  const size = Math.max(FINGERTIP, Math.floor(Math.min(width / columns, height / rows / SHAPE)));
  const strip = Math.max(FINGERTIP, Math.floor(Math.min(size * SHAPE, height / rows)));
  return { size, columns, strip, scrolls: strip * rows > height };
}

export class Hand {
  cards = el("div", "hand-cards");
  element = el("div", "hand", this.cards);
  /** By card and copy, so that a card keeps its element, and so its focus. @type {Map<string, HTMLElement>} */
  places = new Map();

  /** @param {boolean} interactive whether the cards are buttons */
  constructor(interactive) {
    this.interactive = interactive;
    new ResizeObserver(() => this.resize()).observe(this.element);
  }

  /** Returns the elements that are new. @param {string[] | null} cards @param {number} count for a hidden hand */
  draw(cards, count) {
    const before = this.places;
    const added = [];
    this.places = new Map();
    for (const card of cards ? sorted(cards) : Array(count).fill("back")) {
      let key = card;
      while (this.places.has(key)) key += "'";
      let place = before.get(key);
      if (!place) {
        place = el(this.interactive && cards ? "button" : "span", "hand-card", cardElement(card));
        place.dataset.holds = card;
        added.push(place);
      }
      this.places.set(key, place);
    }
    arrange(this.cards, [...this.places.values()]);
    this.element.classList.toggle("face-down", !cards);
    this.resize();
    return added;
  }

  resize() {
    const { paddingLeft, paddingRight, paddingTop, paddingBottom } = getComputedStyle(this.element);
    const width = this.element.offsetWidth - parseFloat(paddingLeft) - parseFloat(paddingRight);
    const height = this.element.offsetHeight - parseFloat(paddingTop) - parseFloat(paddingBottom);
    if (!(width > 0)) return;
    const whole = fit(this.places.size, width, height);
    const tooNarrow = this.interactive && !this.element.classList.contains("face-down") && whole.size < FINGERTIP;
    // On a small screen, a crowd of long names can push the foot of the hand past the board's edge.
    const edge = this.element.closest(".board")?.getBoundingClientRect().bottom ?? Infinity;
    const inSight = Math.min(this.element.offsetHeight, edge - this.element.getBoundingClientRect().top);
    const { size, columns, strip, scrolls } = tooNarrow
      ? fitInStrips(this.places.size, this.element.offsetWidth - 2 * GAP, inSight - GAP)
      : { ...whole, strip: 0, scrolls: whole.size === SMALLEST };
    this.element.classList.toggle("scrolls", scrolls);
    this.element.classList.toggle("in-strips", tooNarrow);
    this.cards.style.setProperty("--strip", `${strip}px`);
    this.cards.style.setProperty("--card-width", `${size}px`);
    this.cards.style.setProperty("max-width", `${tooNarrow ? columns * size + 2 * GAP : columns * (size + GAP)}px`);
  }
}
