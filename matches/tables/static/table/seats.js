// One player's place: their cards, their total, and all that the table should know about them at a glance.
import { gettext, interpolate, pgettext } from "../site/i18n.js";
import { el, setText } from "./dom.js";
import { cardCount } from "./words.js";

/** @param {number} points */
export function signed(points) {
  return points > 0 ? `+${points}` : String(points).replace("-", "−");
}

/** @param {import("./types.js").View} view @param {number} seat @param {import("./types.js").Player} player */
function standing(view, seat, player) {
  if (view.left.includes(seat)) return pgettext("seat", "Left");
  if (view.phase === "match_over") return "";
  if (view.away[seat]) return pgettext("seat", "Away");
  const isOtherPerson = seat !== view.seat && !player.bot && !player.is_bot;
  if (player.online === false && isOtherPerson) return pgettext("seat", "Offline");
  return view.phase === "round_over" && view.ready.includes(seat) ? pgettext("seat", "Ready") : "";
}

/** A long name is cut short, but keeps the number that tells "Sam 2" from its like. @param {string} name */
export function clipped(name) {
  const [number = ""] = name.match(/ \d+$/) ?? [];
  return [el("span", "clipped", name.slice(0, name.length - number.length)), number];
}

/** @param {import("./types.js").Player} player */
function faceOf({ face }) {
  const picture = { className: "seat-face", alt: "", src: new URL(`../faces/${face}.svg`, import.meta.url).href };
  return face ? [Object.assign(new Image(), picture)] : [];
}

export class Seat {
  name = el("bdi", "seat-name");
  count = el("span", "seat-count");
  spoken = el("span", "visually-hidden");
  total = el("span", "seat-total");
  note = el("span", "seat-note");
  call = el("span", "seat-call", "UNO");
  clock = el("span", "seat-clock");
  /** Where the live table puts its button for a catch. */
  slot = el("span", "seat-slot");

  /** @param {number} number */
  constructor(number) {
    this.number = number;
    for (const shown of [this.count, this.total, this.clock]) shown.setAttribute("aria-hidden", "true");
    const facts = el("span", "seat-facts", this.total, this.note);
    const body = el("span", "seat-body", this.count, facts);
    this.element = el("div", "seat", this.name, this.spoken, body, this.call, this.clock, this.slot);
    this.element.dataset.seat = String(number);
  }

  /** @param {import("./types.js").View} view @param {import("./types.js").Player} player */
  draw(view, player) {
    const seat = this.number;
    const [count, total, status] = [view.counts[seat], view.totals[seat], standing(view, seat, player)];
    const playing = view.phase !== "round_over" && view.phase !== "match_over";
    if (this.name.title !== player.name) this.name.replaceChildren(...faceOf(player), ...clipped(player.name));
    this.name.title = player.name;
    setText(this.count, String(count));
    setText(this.total, interpolate(gettext("%(points)s pts"), { points: String(total).replace("-", "−") }));
    setText(this.spoken, `${cardCount(count)}, ${this.total.textContent}`);
    setText(this.note, status || (player.is_bot ? (player.bot_label ?? pgettext("seat", "Bot")) : ""));
    this.note.classList.toggle("marked", Boolean(status));
    this.call.hidden = !(view.called[seat] && playing && count);
    this.element.setAttribute("aria-current", String(playing && view.turn === seat));
    this.element.classList.toggle("gone", view.left.includes(seat));
    this.element.dataset.fan = String(Math.min(count, 3));
  }

  /** @param {number | null} left milliseconds, or null for no clock @param {number} whole */
  showClock(left, whole) {
    setText(this.clock, left === null ? "" : clockText(left));
    this.element.classList.toggle("hurry", left !== null && left < Math.min(6000, whole / 2));
    this.element.style.setProperty("--time-left", left === null ? "0" : Math.min(1, left / whole).toFixed(2));
  }

  /** A few words that pop up over the seat. @param {string} text @param {string} [kind] */
  say(text, kind = "") {
    this.element.querySelector(".seat-bubble")?.remove();
    const bubble = el("span", `seat-bubble ${kind}`, text);
    bubble.setAttribute("aria-hidden", "true");
    this.element.append(bubble);
    setTimeout(() => bubble.remove(), kind === "speech" ? 4000 : 1600);
  }
}

/** A turn may last anything from a second to a week. @param {number} ms */
export function clockText(ms) {
  const seconds = Math.max(0, Math.ceil(ms / 1000));
  if (seconds < 100) return String(seconds);
  if (seconds < 3600) return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  const [unit, size] = seconds < 172800 ? ["hour", 3600] : ["day", 86400];
  const format = new Intl.NumberFormat(document.documentElement.lang, { style: "unit", unit, unitDisplay: "narrow" });
  return format.format(Math.floor(seconds / size));
}
