// Where the replay stands and through whose eyes, and drawing that.
import { gettext } from "../site/i18n.js";
import { Board } from "../table/board.js";
import { el } from "../table/dom.js";
import { wordsOf } from "../table/words.js";
import { adviceOf, choiceOf, LineList, marksOf } from "./lines.js";
import { layOpen } from "./open-hands.js";
import { Tape } from "./tape.js";

/** @typedef {import("./lines.js").Frame} Frame */
/** @typedef {import("./lines.js").Difference} Difference */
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
 * @property {string | null} adviceUrl
 * @property {string | null} branchUrl
 */

const RETRY_MS = 3000;

export class Replay {
  /** @type {Map<string, {frames: Tape<Frame>, advice: Tape<Difference> | null}>} */
  #tapes = new Map();
  /** What the list was last filled with. */
  #filled = "";
  #retry = 0;
  #trouble = "";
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

  get tapes() {
    const { setup, seat } = this;
    const onPage = () => this.#pageArrived(seat);
    const tapes = this.#tapes.get(seat) ?? {
      frames: new Tape(setup.framesUrl, { seat, sentences: "1" }, setup, onPage),
      advice: setup.adviceUrl ? new Tape(setup.adviceUrl, { seat }, setup, onPage) : null,
    };
    this.#tapes.set(seat, tapes);
    return tapes;
  }

  /** The first and last sequence numbers of the round in view. */
  get round() {
    const { deals, head } = this.setup;
    const index = deals.findLastIndex((seq) => seq <= this.at);
    return [deals[index], (deals[index + 1] ?? head + 1) - 1];
  }

  get ready() {
    return this.tapes.frames.items.has(this.at);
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
    const { frames } = this.tapes;
    for (let seq = this.at + direction; frames.items.has(seq); seq += direction) {
      if (marksOf(/** @type {Frame} */ (frames.items.get(seq))).length) return this.go(seq);
    }
  }

  async #fetchWhatIsMissing() {
    const { seat, list, at } = this;
    const { frames, advice } = this.tapes;
    const [first, last] = this.round;
    clearTimeout(this.#retry);
    try {
      await frames.load(at);
      if (list === "review") await advice?.loadAll(() => seat === this.seat && list === this.list);
      for (const seq of [Math.min(at + 1, last), first, last]) if (at === this.at) await advice?.load(seq);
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
    const frame = this.tapes.frames.items.get(this.at);
    this.parts.board.setAttribute("aria-busy", String(!frame));
    if (!frame) return;
    const { players, you } = this.setup;
    this.board.draw(frame.view, { players, events: animate ? frame.events : [], anchor: frame.view.seat ?? you ?? 0 });
    layOpen(this.board, frame.view.hands);
  }

  #drawWords() {
    const { names } = this;
    const frame = this.tapes.frames.items.get(this.at);
    const coming = frame && this.#difference(this.at + 1);
    const words = frame ? wordsOf(frame) : this.#trouble || gettext("Loading…");
    const note = coming ? `${choiceOf(coming, names)} · ${adviceOf(coming, names)}` : "";
    if (this.parts.caption.textContent !== words + note) {
      this.parts.caption.replaceChildren(words, note && el("span", "replay-note", note));
    }
    this.#drawList();
  }

  /** Advice gives hands away, so a spectator gets it only by asking. @param {number} seq */
  #difference(seq) {
    return this.seat === "spectator" && this.list !== "review" ? undefined : this.tapes.advice?.items.get(seq);
  }

  #drawList() {
    const { frames, advice } = this.tapes;
    const [first, last] = this.list === "moves" ? this.round : [1, this.setup.head];
    const source = this.list === "review" && advice ? advice : frames;
    const sizes = [source.between(first, last).length, advice?.between(first, last).length, source.complete];
    const filled = [this.seat, this.list, first, this.#trouble, ...sizes].join();
    const { focused } = this.lines;
    if (filled !== this.#filled) this.lines.fill(this.#linesOf(first, last), this.#nothing(source));
    this.#filled = filled;
    this.lines.point(this.at, focused);
  }

  /** @param {number} first @param {number} last @returns {import("./lines.js").Line[]} */
  #linesOf(first, last) {
    const { names } = this;
    const { frames, advice } = this.tapes;
    if (this.list === "review") {
      // Each leads to the position before the move, where the choice can still be seen.
      return (advice?.between(first, last) ?? []).map((each) => ({
        seq: each.seq - 1,
        text: choiceOf(each, names),
        marks: [],
        note: adviceOf(each, names),
      }));
    }
    return frames.between(first, last).flatMap((frame) => {
      const marks = marksOf(frame);
      const text = (this.list === "moves" || marks.length > 0) && wordsOf(frame);
      const difference = this.list === "moves" && this.#difference(frame.seq);
      return text ? [{ seq: frame.seq, text, marks, note: difference ? adviceOf(difference, names) : "" }] : [];
    });
  }

  /** @param {{complete: boolean}} source */
  #nothing(source) {
    if (!source.complete) return this.#trouble || gettext("Loading…");
    if (this.list === "review") return gettext("The strong bot would have made every one of these moves too.");
    return gettext("No jump-in, big stack, bluff, catch or timeout in this match.");
  }
}
