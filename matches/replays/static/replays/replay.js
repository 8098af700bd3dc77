// Where the replay stands and through whose eyes, and drawing that.
import { gettext } from "../site/i18n.js";
import { Board } from "../table/board.js";
import { el } from "../table/dom.js";
import { wordsOf } from "../table/words.js";
import { LineList, marksOf } from "./lines.js";
import { layOpen } from "./open-hands.js";
import { Review } from "./review.js";
import { Tape } from "./tape.js";

/** @typedef {import("./lines.js").Frame} Frame */
/**
 * @typedef {object} Setup
 * @property {number} head
 * @property {boolean} over
 * @property {number} at
 * @property {string} seat a seat's number, "spectator" or "all"
 * @property {number | null} you
 * @property {import("../table/types.js").Player[]} players
 * @property {number[]} deals
 * @property {number} pageSize
 * @property {string} framesUrl
 * @property {string | null} branchUrl
 */

const RETRY_MS = 3000;

export class Replay {
  /** @type {Map<string, Tape<Frame>>} */
  #tapes = new Map();
  /** What the list was last filled with. */
  #filled = "";
  #retry = 0;
  #trouble = "";
  /** @type {Map<string, Review>} */
  #reviews = new Map();
  /** @type {import("./review.js").Data | null} */
  analysis = null;
  list = "moves";

  /** @param {Setup} setup @param {Record<"board" | "caption" | "list", HTMLElement>} parts @param {() => void} onMove */
  constructor(setup, parts, onMove) {
    this.setup = setup;
    this.at = setup.at;
    this.seat = setup.seat;
    this.names = setup.players.map((player) => player.name);
    this.board = new Board(parts.board);
    this.parts = parts;
    this.lines = new LineList(parts.list, (seq) => this.go(seq));
    this.onMove = onMove;
  }

  get frames() {
    const { setup, seat } = this;
    const onPage = () => this.#pageArrived(seat);
    const frames = this.#tapes.get(seat) ?? new Tape(setup.framesUrl, { seat, sentences: "1" }, setup, onPage);
    this.#tapes.set(seat, frames);
    return frames;
  }

  get review() {
    if (!this.analysis) return null;
    const review = this.#reviews.get(this.seat) ?? new Review(this.analysis, this.seat, this.names);
    this.#reviews.set(this.seat, review);
    return review;
  }

  /** The first and last sequence numbers of the round in view. */
  get round() {
    const { deals, head } = this.setup;
    const index = deals.findLastIndex((seq) => seq <= this.at);
    return [deals[index], (deals[index + 1] ?? head + 1) - 1];
  }

  get ready() {
    return this.frames.items.has(this.at);
  }

  /** @param {number} seq @param {boolean} [animate] */
  go(seq, animate = false) {
    const next = Math.max(1, Math.min(this.setup.head, seq));
    const moved = next !== this.at;
    this.at = next;
    this.onMove();
    this.#drawBoard(animate && moved);
    this.#drawWords();
    this.#fetchWhatIsMissing();
  }

  /** @param {1 | -1} direction */
  goToMoment(direction) {
    const { frames } = this;
    for (let seq = this.at + direction; frames.items.has(seq); seq += direction) {
      if (marksOf(/** @type {Frame} */ (frames.items.get(seq))).length || this.#marked(seq + 1)) return this.go(seq);
    }
  }

  async #fetchWhatIsMissing() {
    const { seat, at, frames } = this;
    clearTimeout(this.#retry);
    try {
      await frames.load(at);
      await frames.loadAll(() => seat === this.seat);
    } catch (error) {
      this.#trouble = /** @type {Error} */ (error).message;
      this.#drawWords();
      clearTimeout(this.#retry);
      this.#retry = setTimeout(() => this.#fetchWhatIsMissing(), RETRY_MS);
    }
  }

  /** @param {string} seat */
  #pageArrived(seat) {
    if (seat !== this.seat) return;
    this.#trouble = "";
    if (this.parts.board.getAttribute("aria-busy") === "true") this.#drawBoard(false);
    this.#drawWords();
  }

  /** @param {boolean} animate */
  #drawBoard(animate) {
    const frame = this.frames.items.get(this.at);
    this.parts.board.setAttribute("aria-busy", String(!frame));
    if (!frame) return;
    const { players, you } = this.setup;
    this.board.draw(frame.view, { players, events: animate ? frame.events : [], anchor: frame.view.seat ?? you ?? 0 });
    layOpen(this.board, frame.view.hands);
  }

  #drawWords() {
    const frame = this.frames.items.get(this.at);
    const coming = frame && this.#marked(this.at + 1);
    const told = frame ? wordsOf(frame) : this.#trouble || gettext("Loading…");
    const [words, note] = coming ? [this.review?.words(coming) ?? "", coming.text] : [told, ""];
    if (this.parts.caption.textContent !== words + note) {
      this.parts.caption.replaceChildren(words, note && el("span", "replay-note", note));
    }
    this.parts.caption.classList.toggle("explains", Boolean(coming));
    this.#drawList();
  }

  /** A reason gives a hand away, so a spectator gets it only by asking. @param {number} seq */
  #marked(seq) {
    return this.seat === "spectator" && this.list !== "review" ? undefined : this.review?.at(seq);
  }

  #drawList() {
    const { frames } = this;
    const [first, last] = this.list === "moves" ? this.round : [1, this.setup.head];
    const arrived = this.list === "review" ? [] : [frames.between(first, last).length, frames.complete];
    const filled = [this.seat, this.list, first, this.#trouble, Boolean(this.analysis), ...arrived].join();
    const { focused } = this.lines;
    if (filled !== this.#filled) this.lines.fill(this.#linesOf(first, last), this.#nothing());
    this.#filled = filled;
    this.lines.point(this.at, focused);
  }

  /** @param {number} first @param {number} last @returns {import("./lines.js").Line[]} */
  #linesOf(first, last) {
    const { review } = this;
    if (this.list === "review") {
      // Each leads to the position before the move, where the choice can still be seen.
      return (
        review?.marked.map((marked) => ({ seq: marked.seq - 1, text: review.words(marked), marks: [], marked })) ?? []
      );
    }
    return this.frames.between(first, last).flatMap((frame) => {
      const marks = marksOf(frame);
      const text = (this.list === "moves" || marks.length > 0) && wordsOf(frame);
      const marked = this.list === "moves" ? this.#marked(frame.seq) : undefined;
      return text ? [{ seq: frame.seq, text, marks, marked }] : [];
    });
  }

  #nothing() {
    if (this.list === "review") {
      if (this.analysis) return gettext("No choice cost enough to be marked.");
      return gettext("The marked moves are listed here once the match is analysed.");
    }
    if (!this.frames.complete) return this.#trouble || gettext("Loading…");
    return gettext("No jump-in, big stack, bluff, catch or timeout in this match.");
  }
}
