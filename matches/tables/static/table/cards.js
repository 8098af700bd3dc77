// The card art. Each colour has a shape of its own (gem, sun, leaf, drop), so colour is never the only cue.
import { gettext, interpolate, pgettext } from "../site/i18n.js";
import { el, svg } from "./dom.js";

export const COLOURS = ["R", "Y", "G", "B"];
const FACES = "0123456789SRWD";

const SUN = Array.from({ length: 24 }, (_, step) => {
  const [angle, radius] = [(step * Math.PI) / 12, step % 2 ? 20 : 24.5];
  return `${(Math.sin(angle) * radius).toFixed(1)} ${(Math.cos(angle) * radius).toFixed(1)}`;
});

/** Paths about 50 wide, centred on the origin. @type {Record<string, string>} */
const SHAPES = {
  R: "M-3-27Q0-30 3-27L24-3Q26 0 24 3L3 27Q0 30-3 27L-24 3Q-26 0-24-3Z",
  Y: `M${SUN.join("L")}Z`,
  G: "M22-22V0Q22 22 0 22H-22V0Q-22-22 0-22Z",
  B: "M0-31C8-22 22-12 22 2A22 22 0 0 1-22 2C-22-12-8-22 0-31Z",
};

/**
 * Strokes about 28 wide. Numerals are drawn too, so that cards look the same whatever the device's fonts.
 * @type {Record<string, string>}
 */
const GLYPHS = {
  0: "M0-12C-10-12-10 12 0 12S10-12 0-12Z",
  1: "M-5-7L2-12V12",
  2: "M-7-6C-6-14 7-14 7-5C7 1-2 5-7 12H7",
  3: "M-6-9C-2-14 7-12 6-6Q5-1-1-1Q7-1 7 5C7 13-4 14-7 8",
  4: "M4 12V-12L-8 5H8",
  5: "M6-12H-4L-6-1C0-5 7-2 7 4C7 13-3 14-7 9",
  6: "M3-12Q-7-5-7 5A7 7 0 0 0 7 5A7 7 0 0 0-7 5",
  7: "M-7-12H7L-2 12",
  8: "M0-1C-8-2-8-12 0-12S8-2 0-1C-10 0-9 12 0 12S10 0 0-1Z",
  9: "M-3 12Q7 5 7-5A7 7 0 0 0-7-5A7 7 0 0 0 7-5",
  S: "M0-11A11 11 0 0 0 0 11A11 11 0 0 0 0-11M-7.5 7.5L7.5-7.5",
  R: "M-10-6H10M5-11L10-6L5-1M10 6H-10M-5 1L-10 6L-5 11",
};
const PLUS = "M-6 0H6M0-6V6";

/** @param {string} d @param {string} className @param {number} x @param {number} y @param {number} scale */
function path(d, className, x, y, scale) {
  return svg("path", { d, class: className, transform: `translate(${x} ${y}) scale(${scale})` });
}

/** @param {string} card @param {string} className @param {number} x @param {number} y @param {number} scale */
function glyph(card, className, x, y, scale) {
  if (card === "WW") return [];
  if (card[1] !== "D") return [path(GLYPHS[card[1]], className, x, y, scale)];
  return [
    path(PLUS, className, x - 9.5 * scale, y, scale * 0.8),
    path(GLYPHS[card === "WD" ? 4 : 2], className, x + 6.5 * scale, y, scale * 0.85),
  ];
}

/** The four shapes around a point. @param {number} y @param {number} spread @param {number} scale */
function quartet(y, spread, scale) {
  const spots = [
    [-1, -1],
    [1, -1],
    [-1, 1],
    [1, 1],
  ];
  return COLOURS.map((colour, index) =>
    path(SHAPES[colour], `pip-${colour}`, 32 + spots[index][0] * spread, y + spots[index][1] * spread, scale),
  );
}

/** @param {string} card */
function artwork(card) {
  if (card === "back") {
    return [svg("rect", { class: "card-frame", x: 8, y: 8, width: 48, height: 80, rx: 4 }), ...quartet(48, 9, 0.29)];
  }
  if (card === "WW") return quartet(48, 13, 0.46);
  if (card === "WD") return [...glyph(card, "card-index", 32, 24, 1.1), ...quartet(64, 11, 0.38)];
  const shape = SHAPES[card[0]];
  const corner = () => glyph(card, "card-index", card[1] === "D" ? 15.5 : 13, 14, 0.46);
  return [
    path(shape, "card-halo", 32, 49, 1.12),
    path(shape, "card-shape", 32, 49, 0.98),
    ...glyph(card, "card-glyph", 32, 49, card[1] === "D" ? 0.92 : 1),
    ...corner(),
    path(shape, "card-pip", 51, 82, 0.21),
  ];
}

/** @type {Map<string, HTMLElement>} */
const drawn = new Map();

/** A card, or with "back" its back. CSS's `--card-width` sizes it. @param {string} card */
export function cardElement(card) {
  let model = drawn.get(card);
  if (!model) {
    const art = svg(
      "svg",
      { viewBox: "0 0 64 96", "aria-hidden": "true" },
      svg("rect", { class: "card-paper", width: 64, height: 96, rx: 8 }),
      svg("rect", { class: "card-field", x: 3, y: 3, width: 58, height: 90, rx: 5.5 }),
      ...artwork(card),
    );
    model = el("span", `card tint-${card === "back" ? "W" : card[0]}`, art);
    model.dataset.card = card;
    if (card !== "back") {
      model.setAttribute("role", "img");
      model.setAttribute("aria-label", cardName(card));
    }
    drawn.set(card, model);
  }
  return /** @type {HTMLElement} */ (model.cloneNode(true));
}

/** The middle of a card alone, which reads at a size where the whole card would not. @param {string} card */
export function chipElement(card) {
  const chip = cardElement(card);
  chip.classList.add("chip");
  if (card !== "WD") for (const corner of chip.querySelectorAll(".card-index, .card-pip")) corner.remove();
  chip.firstElementChild?.setAttribute("viewBox", card === "WD" ? "3 9 58 72" : "8 19 48 60");
  return chip;
}

/** A colour's shape, in the colour of the text. @param {string} colour */
export function suitElement(colour) {
  return svg(
    "svg",
    { class: "suit", viewBox: "-31 -31 62 62", "aria-hidden": "true" },
    svg("path", { d: SHAPES[colour] }),
  );
}

/** @param {string} colour */
export function colourName(colour) {
  const names = {
    R: pgettext("colour", "Red"),
    Y: pgettext("colour", "Yellow"),
    G: pgettext("colour", "Green"),
    B: pgettext("colour", "Blue"),
  };
  return names[/** @type {keyof typeof names} */ (colour)];
}

/** @param {string} card */
export function cardName(card) {
  if (card === "WW") return pgettext("card", "Wild");
  if (card === "WD") return pgettext("card", "Wild Draw Four");
  const faces = { S: pgettext("card", "Skip"), R: pgettext("card", "Reverse"), D: pgettext("card", "Draw Two") };
  const face = faces[/** @type {keyof typeof faces} */ (card[1])] ?? card[1];
  return interpolate(gettext("%(colour)s %(face)s"), { colour: colourName(card[0]), face });
}

/** By colour, then face, with the wilds last. @param {string[]} cards */
export function sorted(cards) {
  const rank = (/** @type {string} */ card) => "RYGBW".indexOf(card[0]) * 20 + FACES.indexOf(card[1]);
  return [...cards].sort((a, b) => rank(a) - rank(b));
}
