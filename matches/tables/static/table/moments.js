// The moments that people shout about. One shows at a time, above the cards, and the next replaces it at once.
import { gettext, pgettext } from "../site/i18n.js";
import { COLOURS, cardElement, sorted } from "./cards.js";
import { el, setText } from "./dom.js";
import { faceElement } from "./faces.js";
import { dealingGap, mayMove } from "./motion.js";

/**
 * @typedef {object} Moment
 * @property {"win" | "bluff" | "fair" | "catch" | "miss" | "jump" | "uno" | "swap" | "stack" | "penalty"} kind
 * @property {number[]} seats who did it, and then to whom
 * @property {number} [count] cards owed or taken
 * @property {string[]} [hand] a challenged hand, which the server sends only to those who may see it
 */
/** @typedef {{names: string[], faces: string[], you: number | null}} Cast */

const [SHOWN_MS, REVEALED_MS] = [1500, 4000];
const CONFETTI = 24;

/** @param {import("./types.js").Took} event */
export function countOf({ count, cards = [] }) {
  return count ?? cards.length;
}

/** In letters: a Chinese character is wider. @param {string} text */
export function widthOf(text) {
  return text.length + text.replace(/[ -\u2e7f]/g, "").length * 0.6;
}

/** @param {import("./types.js").GameEvent} event @param {import("./types.js").View} view @returns {Moment | false} */
function momentIn(event, view) {
  switch (event.type) {
    case "round_ended":
      return event.winner !== null && { kind: "win", seats: [event.winner] };
    case "challenged":
      return { kind: event.bluff ? "bluff" : "fair", seats: [event.target], hand: event.hand };
    case "accused":
      return { kind: event.owed ? "catch" : "miss", seats: [event.seat, event.target] };
    case "called":
      return { kind: "uno", seats: [event.seat] };
    case "hands_moved":
      return { kind: "swap", seats: event.target === null ? [event.seat] : [event.seat, event.target] };
    case "played":
      if (event.jump) return { kind: "jump", seats: [event.seat], count: view.debt };
      return view.debt > 0 && { kind: "stack", seats: [event.seat, view.turn ?? event.seat], count: view.debt };
    case "drew":
    case "penalised":
      if (event.type === "drew" && !event.debt) return false;
      return countOf(event) > 0 && { kind: "penalty", seats: [event.seat], count: countOf(event) };
    default:
      return false;
  }
}

const LOUDEST_FIRST = ["win", "bluff", "fair", "catch", "miss", "jump", "uno", "swap", "penalty", "stack"];

/** The loudest moment of a step, if any. @param {import("./types.js").GameEvent[]} events @param {import("./types.js").View} view */
export function momentOf(events, view) {
  const found = events.flatMap((event) => momentIn(event, view) || []);
  return found.sort((a, b) => LOUDEST_FIRST.indexOf(a.kind) - LOUDEST_FIRST.indexOf(b.kind))[0] ?? null;
}

/** @param {Moment} moment @param {Cast} cast */
function shout({ kind, seats, count }, { you }) {
  return {
    win: seats[0] === you ? gettext("You win!") : gettext("Winner!"),
    bluff: gettext("A bluff!"),
    fair: gettext("No bluff!"),
    catch: gettext("Caught!"),
    miss: gettext("Missed!"),
    jump: gettext("Jump-in!"),
    uno: "UNO!",
    swap: seats.length > 1 ? gettext("Swap!") : pgettext("every hand moves one seat on", "All swap!"),
    stack: `+${count}`,
    penalty: `+${count}`,
  }[kind];
}

/** Who it was: the faces, and the name of the seat that it befell. @param {Moment} moment @param {Cast} cast */
function caption({ kind, seats }, { names, faces, you }) {
  const named = kind === "miss" ? seats.slice(0, 1) : seats;
  const [first, second] = named.map((seat) => faceElement(faces[seat], "moment-face"));
  const last = named[named.length - 1];
  const name = el("bdi", "clipped", last === you ? gettext("You") : names[last]);
  return el("span", "moment-who", first, second && (kind === "swap" ? "⇄" : "›"), second, name);
}

/** @param {string[]} hand */
function revealed(hand) {
  return el("span", "moment-hand", ...sorted(hand).map((card) => el("span", "", cardElement(card))));
}

export class Moments {
  /** @type {Element[]} */
  shown = [];
  /** @type {number[]} */
  timers = [];

  /** @param {import("./centre.js").Centre} centre @param {HTMLElement} frame what confetti falls over */
  constructor(centre, frame) {
    this.centre = centre;
    this.frame = frame;
  }

  /** @param {Moment} moment @param {Cast} cast */
  show(moment, cast) {
    this.clear();
    const { kind, hand, count = 0 } = moment;
    const text = shout(moment, cast);
    const word = el("b", "moment-word", text);
    word.style.setProperty("--letters", String(Math.max(4, widthOf(text))));
    const banner = el("div", hand ? "moment revealing" : "moment", word, hand ? revealed(hand) : caption(moment, cast));
    const burst = el("div", "moment-burst");
    const length = hand ? REVEALED_MS : SHOWN_MS;
    for (const part of [banner, burst]) {
      part.dataset.moment = kind;
      part.style.setProperty("--length", `${length}ms`);
      part.style.setProperty("--heat", String(Math.min(1, count / 12)));
    }
    this.put(this.centre.stage, banner);
    this.timers.push(setTimeout(() => this.clear(), kind === "win" ? 2 * length : length));
    if (!mayMove()) return;
    this.put(this.centre.backdrop, burst);
    if (kind === "penalty") this.countUp(word, count);
    if (kind === "win") this.put(this.frame, confetti());
  }

  /** Screen readers are told the step in sentences. @param {Element} parent @param {Element} part */
  put(parent, part) {
    part.setAttribute("aria-hidden", "true");
    parent.append(part);
    this.shown.push(part);
  }

  /** In time with the cards as they leave the pile. @param {HTMLElement} word @param {number} count */
  countUp(word, count) {
    setText(word, "+1");
    for (let dealt = 2; dealt <= count; dealt++) {
      this.timers.push(setTimeout(() => setText(word, `+${dealt}`), (dealt - 1) * dealingGap(count)));
    }
  }

  clear() {
    for (const part of this.shown.splice(0)) part.remove();
    for (const timer of this.timers.splice(0)) clearTimeout(timer);
  }
}

function confetti() {
  const pieces = Array.from({ length: CONFETTI }, (_, index) => {
    const piece = el("i", `tint-${COLOURS[index % COLOURS.length]}`);
    const [angle, reach] = [(index / CONFETTI) * 2 * Math.PI, 18 + Math.random() * 30];
    const at = (/** @type {number} */ share, /** @type {number} */ fall) =>
      `translate(${Math.cos(angle) * reach * share}vmin, ${Math.sin(angle) * reach * share + fall}vmin)
       rotate(${share * reach * 25}deg)`;
    const steps = [
      { transform: at(0, 0), opacity: 1, easing: "ease-out" },
      { transform: at(1, -6), opacity: 1, easing: "ease-in", offset: 0.3 },
      { transform: at(1.35, 55), opacity: 0 },
    ];
    piece.animate(steps, 1900 + Math.random() * 700);
    return piece;
  });
  return el("div", "moment-confetti", ...pieces);
}
