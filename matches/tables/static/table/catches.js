// The Catch buttons on the other seats. One appears once its grace has passed, and one that is a guess looks like one.
import { gettext, interpolate } from "../site/i18n.js";
import { arrange, button, setText } from "./dom.js";
import { recall, remember } from "./stored.js";
import { offered } from "./ways.js";
import { cardCount, describeOption } from "./words.js";

export class Catches {
  /** The cost of a wrong guess, as this browser was last told it. */
  toldCost = recall("localStorage", "guess-cost", 0);
  shown = "";

  /** @param {import("./controls.js").Controls} controls */
  constructor(controls) {
    this.controls = controls;
  }

  /** Returns whether anything has changed. */
  show() {
    const { view, names, choices, board, table, connection } = this.controls;
    if (!view) return false;
    const shown = board.seats.map(({ number: target, slot }) => {
      const option = offered(view, "catch").find((offer) => offer.target === target);
      const sure = choices.sure_catches.includes(target);
      const hopeless = !sure && table.players[target]?.always_calls;
      if (!option || hopeless || (option.not_before ?? 0) > connection.now()) {
        arrange(slot, []);
        return "";
      }
      const element = this.controls.kept(`catch-${target}`, () => button("catch", () => this.accuse(target)));
      const means = `${sure} ${view.counts[target]} ${option.not_before} ${this.toldCost}`;
      if (element.dataset.means !== means) Object.assign(element.dataset, { means, guard: sure ? "none" : "" });
      element.classList.toggle("sure", sure);
      setText(element, sure ? gettext("Catch!") : gettext("Catch?"));
      element.setAttribute("aria-label", describeOption(option, names));
      arrange(slot, [element]);
      return means;
    });
    const before = this.shown;
    this.shown = String(shown);
    return this.shown !== before;
  }

  /** The first guess only says what it may cost. @param {number} target */
  accuse(target) {
    const { choices, names } = this.controls;
    if (choices.sure_catches.includes(target) || this.toldCost === choices.wrong_catch) {
      return this.controls.send({ type: "catch", target });
    }
    this.toldCost = choices.wrong_catch;
    remember("localStorage", "guess-cost", this.toldCost);
    const text = gettext("A guess: you draw %(cards)s unless %(name)s holds only twins. Tap again to risk it.");
    this.controls.warn(interpolate(text, { cards: cardCount(this.toldCost), name: names[target] }));
    this.controls.showCatches();
  }
}
