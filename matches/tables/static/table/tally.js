// What the sheets list: a round's hands with what they cost, and a match's places.
import { gettext, pgettext } from "../site/i18n.js";
import { cardElement, sorted } from "./cards.js";
import { el } from "./dom.js";
import { signed } from "./seats.js";

/** @typedef {import("./types.js").Player} Player */
/** @typedef {import("./types.js").View} View */
/** @typedef {{round: number, winner: number | null, hands: string[][], points: number[], totals: number[]}} Ending */
/** @typedef {{players: Player[], you: number | null}} Company */

/** With more rows than this, whole cards don't fit a small phone. */
const MOST_WITH_WHOLE_CARDS = 5;

/** @param {Player} player */
export function faceOf({ face, name }) {
  if (!face) return el("span", "face", [...name][0]);
  return Object.assign(new Image(), {
    className: "face",
    alt: "",
    src: new URL(`../faces/${face}.svg`, import.meta.url).href,
  });
}

/** The middle of a card alone, which reads at a size where the whole card would not. @param {string} card */
export function chipElement(card) {
  const chip = cardElement(card);
  chip.classList.add("chip");
  chip.firstElementChild?.setAttribute("viewBox", card === "WD" ? "3 9 58 72" : "8 19 48 60");
  return chip;
}

/**
 * Every hand as a round ended, from the cheapest.
 * @param {Ending} ending @param {Company} company @param {Record<string, number>} values of the cards
 */
export function roundTally({ winner, hands, points, totals }, { players, you }, values) {
  const worth = hands.map((hand) => hand.reduce((sum, card) => sum + values[card], 0));
  // Only the winner has an empty hand and is still in the match.
  const seats = [...hands.keys()].filter((seat) => hands[seat].length || seat === winner);
  seats.sort((a, b) => Number(b === winner) - Number(a === winner) || worth[a] - worth[b]);
  const crowded = seats.length > MOST_WITH_WHOLE_CARDS;
  const rows = seats.map((seat) => {
    const cards = sorted(hands[seat]).map(crowded ? chipElement : cardElement);
    return el(
      "tr",
      `${seat === winner ? "first" : ""} ${seat === you ? "own" : ""}`,
      el("td", "tally-face", faceOf(players[seat])),
      el(
        "td",
        "tally-hand",
        el(
          "span",
          "tally-line",
          el("bdi", "placed", players[seat].name),
          cards.length > 0 && el("span", "tally-worth", String(worth[seat])),
        ),
        el("span", "tally-cards", ...cards, !cards.length && el("span", "badge success", gettext("Went out"))),
      ),
      el("td", "tally-total", gain(points[seat]), el("b", "", minus(totals[seat]))),
    );
  });
  const titles = el("span", "tally-line", gettext("Player"), el("span", "", pgettext("of a hand", "Value")));
  const heads = [el("td"), el("th", "", titles), el("th", "", gettext("Total"))];
  return el(
    "table",
    `tally ${crowded ? "crowded" : ""}`,
    el("thead", "", el("tr", "", ...heads)),
    el("tbody", "", ...rows),
  );
}

/** @param {number} points */
function gain(points) {
  return points !== 0 && el("span", points > 0 ? "gained" : "lost", signed(points));
}

/** @param {number} total */
function minus(total) {
  return total < 0 ? signed(total) : String(total);
}

/** @param {View} view @param {Company} company @param {boolean} counts whether anybody has won or lost by it */
export function placings(view, { players, you }, counts) {
  const places = view.places ?? [];
  const last = Math.max(...places);
  const seats = [...places.keys()].sort((a, b) => places[a] - places[b]);
  return seats.map((seat) => {
    const won = counts && places[seat] === 1 && last > 1;
    let badge = won && el("span", "badge success", gettext("Winner"));
    if (counts && places[seat] === last && last > 1) badge = el("span", "badge", gettext("Next time!"));
    if (view.left.includes(seat)) badge = el("span", "badge", pgettext("seat", "Left"));
    const place = counts && el("span", "place", String(places[seat]));
    return placing(players[seat], won, seat === you, place, badge, view.totals[seat]);
  });
}

/** The winner is whoever went out: the places rest on totals from other tables. @param {View} view @param {Company} company */
export function raceStandings(view, { players, you }) {
  const winner = view.points ? view.winner : null;
  const gained = (/** @type {number} */ seat) => view.points?.[seat] ?? 0;
  return [...players.keys()]
    .sort(
      (a, b) => Number(b === winner) - Number(a === winner) || gained(b) - gained(a) || view.totals[b] - view.totals[a],
    )
    .map((seat) => {
      const badge = view.left.includes(seat) ? el("span", "badge", pgettext("seat", "Left")) : gain(gained(seat));
      return placing(players[seat], seat === winner, seat === you, false, badge, view.totals[seat]);
    });
}

/**
 * @param {Player} player @param {boolean} won @param {boolean} own
 * @param {HTMLElement | false} place @param {HTMLElement | false} badge @param {number} total
 */
function placing(player, won, own, place, badge, total) {
  const [name, points] = [el("bdi", "placed", player.name), el("b", "placed-total", minus(total))];
  return el("li", `${won ? "first" : ""} ${own ? "own" : ""}`, place, faceOf(player), name, badge, points);
}
