// The lines of the move list.
import { pgettext } from "../site/i18n.js";
import { el } from "../table/dom.js";
import { moment } from "../table/words.js";

/** @typedef {import("../table/types.js").Frame} Frame */
/** @typedef {{seq: number, text: string, marks: string[], marked?: import("./review.js").Marked}} Line */

/** @param {string} kind */
function markName(kind) {
  return {
    jump: pgettext("highlight", "Jump-in"),
    stack: pgettext("highlight", "Big stack"),
    bluff: pgettext("highlight", "Bluff"),
    challenge: pgettext("highlight", "Challenge"),
    catch: pgettext("highlight", "Catch"),
    timeout: pgettext("highlight", "Timeout"),
  }[kind];
}

/** A jump-in can be a big stack as well. @param {Frame} frame @returns {string[]} */
export function marksOf(frame) {
  const kinds = frame.events.flatMap((event) => [
    event.type === "challenged" && !event.bluff ? "challenge" : moment(event),
    event.type === "played" && event.jump && moment({ ...event, jump: false }),
  ]);
  return [...new Set(kinds.filter((kind) => typeof kind === "string"))];
}

export class LineList {
  /** @type {Line[]} */
  #lines = [];
  /** @type {HTMLElement | null} */
  #current = null;

  /** @param {HTMLElement} root @param {(seq: number) => void} onChoose */
  constructor(root, onChoose) {
    this.root = root;
    this.list = /** @type {HTMLElement} */ (root.querySelector("ol"));
    this.empty = /** @type {HTMLElement} */ (root.querySelector(".empty"));
    root.addEventListener("click", ({ target }) => {
      const button = target instanceof Element && target.closest("button");
      if (button) onChoose(Number(button.value));
    });
  }

  get focused() {
    return this.list.contains(document.activeElement);
  }

  /** @param {Line[]} lines @param {string} otherwise */
  fill(lines, otherwise) {
    this.#lines = lines;
    this.#current = null;
    this.list.replaceChildren(...lines.map(item));
    this.empty.textContent = otherwise;
    this.empty.hidden = lines.length > 0;
  }

  /** Marks the last line at or before `seq`: the list's one tab stop. @param {number} seq @param {boolean} focus */
  point(seq, focus) {
    const index = this.#lines.findLastIndex((line) => line.seq <= seq);
    const button = /** @type {HTMLElement | null} */ (this.list.children[Math.max(index, 0)]?.firstElementChild);
    this.#current?.removeAttribute("aria-current");
    this.#current?.setAttribute("tabindex", "-1");
    this.#current = button;
    if (!button) return;
    button.tabIndex = 0;
    if (index >= 0) button.setAttribute("aria-current", "step");
    if (focus) button.focus({ preventScroll: true });
    // Not scrollIntoView, which on a phone would pull the page away from the board.
    const top = button.offsetTop - this.root.scrollTop;
    if (top < 0 || top + button.offsetHeight > this.root.clientHeight) {
      this.root.scrollTop = button.offsetTop - this.root.clientHeight / 3;
    }
  }
}

/** @param {Line} line */
function item({ seq, text, marks, marked }) {
  const badges = marks.map((kind) => el("span", `badge mark-${kind}`, markName(kind)));
  if (marked) badges.push(el("span", `badge mark-${marked.mark}`, marked.label));
  const words = el("span", "", ...badges, text, marked && el("span", "replay-note", marked.text));
  const button = el("button", "", el("span", "replay-seq", String(seq)), words);
  button.setAttribute("value", String(seq));
  button.tabIndex = -1;
  return el("li", "", button);
}
