// Asks how many twins, which colour or whose hand. Nothing is sent until the last answer, so a play is one command.
import { gettext, interpolate } from "../site/i18n.js";
import { handFocus } from "./aim.js";
import { cardElement, cardName, colourName, suitElement } from "./cards.js";
import { arrange, breakable, button, el } from "./dom.js";
import { faceElement } from "./faces.js";
import { cardCount } from "./words.js";

/** @typedef {import("./types.js").Option} Option */
/** @typedef {{name: string, count: number, face: string}} Target */

/** @param {string} colour @param {() => void} action @param {boolean} [named] whether the name is shown too */
export function swatch(colour, action, named = true) {
  const name = el("span", named ? "" : "visually-hidden", colourName(colour));
  const element = button(`swatch tint-${colour}`, action, suitElement(colour), name);
  element.dataset.key = colour.toLowerCase();
  return element;
}

export class Picker {
  element = el("div", "picker panel");
  choices = el("div", "picker-choices");
  /** The card in the hand that is being played. @type {HTMLElement | null} */
  source = null;

  /**
   * @param {HTMLElement} call the button that adds the UNO call @param {(way: Option) => void} choose
   * @param {() => void} changed told when it opens or closes
   */
  constructor(call, choose, changed) {
    this.changed = changed;
    this.call = call;
    this.choose = choose;
    this.element.hidden = true;
    this.element.setAttribute("role", "dialog");
  }

  /** @param {HTMLElement} source @param {Option[]} ways @param {Target[]} seats */
  open(source, ways, seats) {
    this.close();
    const { card = "", colour } = ways[0];
    const counts = [...new Set(ways.map((way) => way.count ?? 1))];
    const twoQuestions = counts.length > 1 && ways.length > counts.length;
    let question = gettext("How many?");
    if (ways.length > counts.length) question = colour ? gettext("Which colour?") : gettext("Swap hands with whom?");

    const show = (/** @type {number} */ count) => {
      for (const [index, tab] of tabs.entries()) tab.setAttribute("aria-pressed", String(counts[index] === count));
      const shown = twoQuestions ? ways.filter((way) => way.count === count) : ways;
      const choices = shown.map((way) => this.choice(way, seats));
      for (const choice of choices) choice.dataset.guard = "repeat";
      arrange(this.choices, choices);
    };
    const tabs = counts.map((count) => {
      const pick = () => {
        const focused = this.choices.contains(document.activeElement);
        show(count);
        if (focused) this.choices.querySelector("button")?.focus();
      };
      const tab = button("", pick, cardCount(count));
      tab.dataset.key = String(count);
      return tab;
    });
    show(Math.max(...counts));
    const cancel = button("button quiet small", () => this.close(), gettext("Cancel"));
    for (const each of [cancel, ...tabs]) each.dataset.guard = "repeat";
    this.choices.classList.toggle("of-seats", ways[0].target !== undefined);
    const head = el("div", "picker-head", cardElement(card), el("b", "", question), this.call, cancel);
    this.element.replaceChildren(head, twoQuestions ? el("div", "segmented", ...tabs) : "", this.choices);
    this.element.setAttribute("aria-label", `${cardName(card)}: ${question}`);
    this.element.hidden = false;
    this.source = source;
    source.classList.add("picked");
    handFocus(this.choices.querySelector("button"));
    this.changed();
  }

  /** @param {Option} way @param {Target[]} seats */
  choice(way, seats) {
    const choose = () => {
      this.close();
      this.choose(way);
    };
    if (way.colour) return swatch(way.colour, choose);
    if (way.target !== undefined) {
      const { name, count, face } = seats[way.target];
      const portrait = faceElement(face, "picker-face");
      const label = el("bdi", "", ...breakable(name));
      return button("button picker-seat", choose, portrait, label, el("small", "", cardCount(count)));
    }
    const label = interpolate(gettext("Play %(cards)s"), { cards: cardCount(way.count ?? 1) });
    const element = button("button sunny picker-count", choose, label);
    element.dataset.key = String(way.count);
    return element;
  }

  close() {
    if (!this.source) return;
    if (this.element.contains(document.activeElement)) handFocus(this.source);
    this.source.classList.remove("picked");
    this.source = null;
    this.element.hidden = true;
    this.changed();
  }
}
