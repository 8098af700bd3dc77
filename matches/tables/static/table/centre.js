// The middle of the table: the pile, the discards, the direction, the colour in force and the debt.
import { gettext, interpolate } from "../site/i18n.js";
import { cardElement, colourName, suitElement } from "./cards.js";
import { el, setAttribute, setText, svg } from "./dom.js";

const KEPT_DISCARDS = 4;

function ring() {
  const arrow = (/** @type {number} */ angle) =>
    svg("path", { d: "M-30-35A46 46 0 0 1 28-36.5M26.7-42.4L28-36.5L22-36.3", transform: `rotate(${angle})` });
  return svg(
    "svg",
    { class: "centre-ring", viewBox: "-50 -50 100 100", preserveAspectRatio: "none", "aria-hidden": "true" },
    arrow(0),
    arrow(180),
  );
}

export class Centre {
  left = el("span", "pile-count");
  discards = el("div", "discards");
  colour = el("span", "centre-colour");
  debt = el("span", "centre-debt");
  direction = el("span", "visually-hidden");
  /** Just above the cards, for the moments. */
  stage = el("div", "centre-stage");
  /** Behind the cards, for the moments' light. */
  backdrop = el("div", "centre-backdrop");
  ring = ring();
  laid = 0;

  /** @param {boolean} interactive whether the pile is a button */
  constructor(interactive) {
    this.pile = el(interactive ? "button" : "div", "pile", cardElement("back"), this.left);
    if (!interactive) this.pile.setAttribute("role", "img");
    this.debt.setAttribute("role", "img");
    const cards = el("div", "centre-cards", this.pile, this.discards, this.debt);
    const middle = el("div", "centre-middle", this.backdrop, this.ring, cards, this.colour, this.stage);
    this.element = el("div", "centre", middle, this.direction);
    new ResizeObserver(([{ contentRect }]) => {
      this.element.style.setProperty("--across", `${contentRect.width}px`);
      this.element.style.setProperty("--down", `${contentRect.height}px`);
    }).observe(this.element);
  }

  /** Returns the cards that have just landed. @param {import("./types.js").View} view @param {number} played */
  draw(view, played) {
    const top = /** @type {HTMLElement | null} */ (this.discards.lastElementChild);
    if (!played && top?.dataset.card !== view.top) this.discards.replaceChildren();
    const landed = Array.from({ length: played || (this.discards.firstChild ? 0 : 1) }, () => this.lay(view.top));

    setText(this.left, String(view.pile));
    this.pile.setAttribute("aria-label", interpolate(gettext("Draw pile: %(count)s left"), { count: view.pile }));
    this.pile.classList.toggle("empty-pile", !view.pile);
    setAttribute(this.colour, "class", `centre-colour tint-${view.colour ?? "W"}`);
    setAttribute(this.ring, "class", `centre-ring tint-${view.colour ?? "W"}`);
    setAttribute(this.element, "data-direction", String(view.direction));
    setText(
      this.direction,
      view.direction === 1 ? gettext("Play goes clockwise.") : gettext("Play goes anticlockwise."),
    );
    const colour = view.colour ? colourName(view.colour) : gettext("No colour yet");
    if (this.colour.textContent !== colour)
      this.colour.replaceChildren(view.colour ? suitElement(view.colour) : "", colour);
    this.debt.hidden = !view.debt;
    setText(this.debt, `+${view.debt}`);
    this.debt.setAttribute("aria-label", interpolate(gettext("%(debt)s cards are owed."), { debt: view.debt }));
    return landed;
  }

  /** @param {string} card */
  lay(card) {
    const element = cardElement(card);
    element.style.transform = `rotate(${[3, -8, 9, -3, 6, -11][this.laid++ % 6]}deg)`;
    this.discards.lastElementChild?.setAttribute("aria-hidden", "true");
    this.discards.append(element);
    if (this.discards.children.length > KEPT_DISCARDS) this.discards.firstElementChild?.remove();
    return element;
  }
}
