// The graph of the chances. It is drawn under the position's slider, which takes the pointer and the keys.
import { gettext, interpolate } from "../site/i18n.js";
import { el, svg } from "../table/dom.js";
import { listed } from "../table/words.js";
import { SIGNS } from "./review.js";

/** @typedef {import("./review.js").Review} Review */

const MOST_MARKS = 40;
const MOST_ROUND_LINES = 60;

/**
 * The stretches of a seat's line, in rows across and percent down. It breaks at each deal.
 * @param {(number | null)[]} chances @param {number} step @param {number[]} deals
 */
export function stretches(chances, step, deals) {
  const dealt = new Set(deals);
  /** @type {[number, number][][]} */
  const found = [];
  chances.forEach((chance, index) => {
    if (chance === null) return;
    const seq = 1 + index * step;
    if (dealt.has(seq) || (chances[index - 1] ?? null) === null) found.push([]);
    found[found.length - 1].push([seq, 100 - chance]);
  });
  return found;
}

export class Graph {
  /** @type {Review | null} */
  review = null;

  /** @param {HTMLElement} plot @param {HTMLElement} key @param {{head: number, deals: number[]}} match */
  constructor(plot, key, { head, deals }) {
    this.plot = plot;
    this.key = key;
    this.head = head;
    this.deals = deals;
  }

  /** @param {number} seq */
  across(seq) {
    return `${(100 * (seq - 1)) / Math.max(1, this.head - 1)}%`;
  }

  /** @param {Review | null} review */
  draw(review) {
    this.review = review;
    const { head, deals } = this;
    const rounds = deals.length > MOST_ROUND_LINES ? [] : deals.slice(1);
    const grid = svg("path", { class: "graph-grid", d: `M1 50H${head}${rounds.map((x) => `M${x} 0V100`).join("")}` });
    const lines = review ? review.seats.map((seat) => this.line(review, seat)) : [];
    const box = { viewBox: `1 0 ${Math.max(1, head - 1)} 100`, preserveAspectRatio: "none" };
    this.plot.replaceChildren(svg("svg", box, grid, ...lines), ...(review ? this.marks(review) : []));
  }

  /** @param {Review} review @param {number} seat */
  line({ data, seats }, seat) {
    const found = stretches(data.chances[seat], data.step, this.deals);
    const line = svg("path", { class: "graph-line", d: found.map((points) => `M${points.join("L")}`).join("") });
    if (seats.length > 1) return svg("g", { class: `graph-seat-${seat}` }, line);
    const areas = found.map((points) => `M${points[0][0]} 100L${points.join("L")}V100Z`);
    return svg("g", { class: "graph-alone" }, svg("path", { class: "graph-area", d: areas.join("") }), line);
  }

  /** The costliest are drawn last, and so lie on top. @param {Review} review */
  marks(review) {
    const { costliest } = review;
    const shown = [...review.marked].sort((a, b) => a.loss - b.loss).slice(-MOST_MARKS);
    return shown.map((each) => {
      const isCostly = costliest.includes(each);
      const mark = el("span", `graph-mark mark-${each.mark}${isCostly ? " large" : ""}`, isCostly && SIGNS[each.mark]);
      mark.style.left = this.across(each.seq - 1);
      mark.style.top = `${100 - (review.chance(each.seat, each.seq - 1) ?? 0)}%`;
      return mark;
    });
  }

  /** Shows the chances at a position, and gives them in words. @param {number} seq */
  point(seq) {
    const { review } = this;
    this.plot.style.setProperty("--at", this.across(seq));
    if (!review) return "";
    const chances = review.seats.map((seat) => {
      const chance = review.chance(seat, seq);
      return { seat, name: review.names[seat], chance: chance === null ? "–" : `${chance}%` };
    });
    const isAlone = chances.length === 1;
    const keys = chances.map(({ seat, name, chance }) => {
      const sample = svg("path", { class: "graph-line", d: "M0 4H24" });
      const line = svg("svg", { class: isAlone ? "graph-alone" : `graph-seat-${seat}`, viewBox: "0 0 24 8" }, sample);
      return el("span", "", line, el("bdi", "", name), el("b", "", chance), isAlone && gettext("to win the round"));
    });
    this.key.replaceChildren(...keys);
    const said = listed(chances.map(({ name, chance }) => `${name} ${chance}`));
    const marked = review.at(seq + 1);
    const words = interpolate(gettext("Chance of winning the round: %(chances)s"), { chances: said });
    return marked ? listed([words, marked.label]) : words;
  }
}
