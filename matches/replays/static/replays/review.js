// A match's analysis as one pair of eyes sees it: whose chances, which marks, and the costliest choices.
import { gettext, interpolate } from "../site/i18n.js";
import { button, el } from "../table/dom.js";
import { describeOption } from "../table/words.js";

/** @typedef {import("../table/types.js").Option} Option */
/**
 * @typedef {object} Marked
 * @property {number} seat
 * @property {number} seq the row of the move. Its position is the one before.
 * @property {number} round
 * @property {"inaccuracy" | "mistake" | "blunder"} mark
 * @property {string} label
 * @property {Option} played
 * @property {Option} best
 * @property {number} loss
 * @property {number} from the best chance, in percent
 * @property {number} to
 * @property {boolean} hasReason
 * @property {boolean} onTurn whether it can be tried again
 * @property {string} text
 */
/** @typedef {{chances: (number | null)[][], step: number, marked: Marked[], againUrls: string[]}} Data */

export const SIGNS = { inaccuracy: "?!", mistake: "?", blunder: "??" };
const COSTLIEST = 3;

/** @param {Pick<Marked, "played" | "best">} marked @param {string[]} names */
export function choiceOf({ played, best }, names) {
  const words = (/** @type {Option} */ move) =>
    String(move.type) === "wait" ? gettext("Wait") : describeOption(move, names);
  return interpolate(gettext("%(played)s. Better: %(best)s."), { played: words(played), best: words(best) });
}

export class Review {
  /** @param {Data} data @param {string} eyes a seat's number, "spectator" or "all" @param {string[]} names */
  constructor(data, eyes, names) {
    this.data = data;
    this.names = names;
    this.seats = [...names.keys()].filter((seat) => String(seat) === eyes || Number.isNaN(Number(eyes)));
    this.marked = data.marked.filter(({ seat }) => this.seats.includes(seat));
  }

  /** In percent, or null for a seat that is out. @param {number} seat @param {number} seq */
  chance(seat, seq) {
    return this.data.chances[seat][Math.floor((seq - 1) / this.data.step)] ?? null;
  }

  /** @param {number} seq */
  at(seq) {
    return this.marked.find((each) => each.seq === seq);
  }

  get costliest() {
    return [...this.marked].sort((a, b) => b.loss - a.loss).slice(0, COSTLIEST);
  }

  /** @param {Marked} marked */
  words(marked) {
    const choice = choiceOf(marked, this.names);
    if (this.seats.length === 1) return choice;
    return interpolate(gettext("%(name)s: %(choice)s"), { name: this.names[marked.seat], choice });
  }

  /** Try it again: at the choice that is in view, or else from the first. @param {number} seq @param {number | null} you */
  againUrl(seq, you) {
    const marked = this.at(seq + 1);
    if (marked?.onTurn) return `${this.data.againUrls[marked.seat]}&seq=${marked.seq}`;
    return this.data.againUrls[this.seats.length === 1 ? this.seats[0] : (you ?? -1)] ?? "";
  }

  /** The costliest choices, each leading to its position. @param {(seq: number) => void} go */
  cards(go) {
    if (!this.marked.length) return [el("p", "small muted", gettext("No choice cost enough to be marked."))];
    return this.costliest.map((each) => {
      const round = interpolate(gettext("Round %(round)s"), { round: each.round });
      const where = this.seats.length > 1 ? `${this.names[each.seat]} · ${round}` : round;
      const head = el("span", "costly-head", el("span", `badge mark-${each.mark}`, each.label), el("bdi", "", where));
      head.append(el("b", "", `${each.from}% → ${each.to}%`));
      const why = each.hasReason ? each.text : choiceOf(each, this.names);
      const card = button("costly", () => go(each.seq - 1), head, el("span", "costly-why", why));
      card.value = String(each.seq - 1);
      return card;
    });
  }
}
