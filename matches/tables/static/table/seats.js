// One player's place: their face, their cards, their total, and all that the table should know about them at a glance.
import { gettext, interpolate, pgettext } from "../site/i18n.js";
import { breakable, el, setAttribute, setText, svg } from "./dom.js";
import { faceElement } from "./faces.js";
import { cardCount } from "./words.js";

const WIDEST_FAN = 16;

/** @param {number} points */
export function signed(points) {
  return points > 0 ? `+${points}` : String(points).replace("-", "−");
}

/** @param {import("./types.js").View} view @param {number} seat @param {import("./types.js").Player} player */
function standing(view, seat, player) {
  if (view.left.includes(seat)) return pgettext("seat", "Left");
  if (view.eliminated.includes(seat)) return pgettext("seat", "Out");
  if (view.phase === "match_over") return "";
  if (view.away[seat]) return pgettext("seat", "Away");
  const isOtherPerson = seat !== view.seat && !player.bot && !player.is_bot;
  if (player.online === false && isOtherPerson) return pgettext("seat", "Offline");
  return view.phase === "round_over" && view.ready.includes(seat) ? pgettext("seat", "Ready") : "";
}

/** @param {number} team */
export function teamLetter(team) {
  return "ABCDE"[team];
}

/** @param {number} team */
export function teamName(team) {
  return interpolate(gettext("Team %(team)s"), { team: teamLetter(team) });
}

/** A long name is cut short, but keeps the number that tells "Sam 2" from its like. @param {string} name */
export function clipped(name) {
  const [number = ""] = name.match(/ \d+$/) ?? [];
  return [el("span", "clipped", name.slice(0, name.length - number.length)), number];
}

export class Seat {
  name = el("bdi", "seat-name");
  portrait = el("span", "seat-portrait");
  fan = el("span", "seat-fan");
  count = el("span", "seat-count");
  spoken = el("span", "visually-hidden");
  total = el("span", "seat-total");
  note = el("span", "seat-note");
  team = el("span", "team");
  call = el("span", "seat-call", "UNO");
  clock = el("span", "seat-clock");
  timeLeft = svg("circle", { r: 46, pathLength: 100, transform: "rotate(-90)" });
  /** Where the live table puts its button for a catch. */
  slot = el("span", "seat-slot");
  face = "";

  /** @param {number} number */
  constructor(number) {
    this.number = number;
    const ring = svg("svg", { class: "seat-ring", viewBox: "-50 -50 100 100" }, this.timeLeft);
    const cards = el("span", "seat-cards", this.fan, this.count);
    this.portrait.append(ring, this.team, this.clock);
    for (const shown of [this.portrait, cards, this.total]) shown.setAttribute("aria-hidden", "true");
    const plate = el("span", "seat-plate", this.name, this.spoken, el("span", "seat-facts", this.note, this.total));
    this.element = el("div", "seat", plate, el("span", "seat-body", this.portrait, this.call, this.slot, cards));
    this.element.dataset.seat = String(number);
  }

  /** Returns whether the name has changed. @param {string} name @param {string} face */
  introduce(name, face) {
    if (face !== this.face) {
      this.portrait.querySelector(".seat-face")?.remove();
      this.portrait.prepend(faceElement(face, "seat-face"));
      this.face = face;
    }
    if (this.name.title === name) return false;
    this.name.title = name;
    this.name.replaceChildren(...breakable(name));
    return true;
  }

  /** Returns the backs that the fan has gained. @param {import("./types.js").View} view @param {import("./types.js").Player} player */
  draw(view, player) {
    const seat = this.number;
    const [count, total, status] = [view.counts[seat], view.totals[seat], standing(view, seat, player)];
    const playing = view.phase !== "round_over" && view.phase !== "match_over";
    setText(this.count, String(count));
    const points = interpolate(gettext("%(points)s pts"), { points: String(total).replace("-", "−") });
    const team = view.teams?.[seat];
    // A partner's total is one's own, so its place is free.
    const partner = team !== undefined && seat !== view.seat && team === view.teams?.[view.seat ?? -1];
    setText(this.total, partner ? pgettext("seat", "Partner") : points);
    this.total.classList.toggle("seat-partner", partner);
    setText(this.team, team === undefined ? "" : teamLetter(team));
    if (team !== undefined) setAttribute(this.element, "data-team", teamLetter(team));
    const side = team === undefined ? [] : [teamName(team), ...(partner ? [pgettext("seat", "Partner")] : [])];
    setText(this.spoken, [...side, cardCount(count), points].join(", "));
    // A crowded table has no room for a bot's level.
    const bot = (view.counts.length <= (innerWidth < 600 ? 3 : 6) && player.bot_label) || pgettext("seat", "Bot");
    setText(this.note, status || (player.bot || player.is_bot ? bot : ""));
    this.note.title = player.bot_label ?? "";
    this.note.classList.toggle("marked", Boolean(status));
    this.call.hidden = !(view.called[seat] && playing && count);
    setAttribute(this.element, "aria-current", String(playing && view.turn === seat));
    this.element.classList.toggle("gone", view.left.includes(seat) || view.eliminated.includes(seat));
    setAttribute(this.element, "data-fan", String(Math.min(count, 3)));
    return this.spread(Math.min(count, WIDEST_FAN));
  }

  /** @param {number} size */
  spread(size) {
    const { fan } = this;
    if (fan.children.length === size) return [];
    while (fan.children.length > size) fan.lastElementChild?.remove();
    const added = Array.from({ length: size - fan.children.length }, () => el("i"));
    fan.append(...added);
    // From -1 to 1 at the widest. Each further card widens the fan, by less than the one before.
    const reach = (size - 1) / (size + 4) / 0.75;
    [...fan.querySelectorAll("i")].forEach((back, index) => {
      back.style.setProperty("--at", (size > 1 ? ((2 * index) / (size - 1) - 1) * reach : 0).toFixed(3));
    });
    return added;
  }

  /** @param {number | null} left milliseconds, or null for no clock @param {number} whole */
  showClock(left, whole) {
    setText(this.clock, left === null ? "" : clockText(left));
    this.element.classList.toggle("hurry", left !== null && left < Math.min(6000, whole / 2));
    const dashes = `${left === null ? 100 : Math.ceil(100 * Math.min(1, left / whole))} 100`;
    setAttribute(this.timeLeft, "stroke-dasharray", dashes);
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
