// What the sheets list: a round's hands with what they cost, and a match's places. Partners are listed together.
import { gettext, pgettext } from "../site/i18n.js";
import { cardElement, chipElement, sorted } from "./cards.js";
import { breakable, build, el } from "./dom.js";
import { faceElement } from "./faces.js";
import { signed, teamLetter, teamName } from "./seats.js";

/** @typedef {import("./types.js").Player} Player */
/** @typedef {import("./types.js").View} View */
/** @typedef {{round: number, winner: number | null, hands: string[][], points: number[], totals: number[]}} Ending */

/** With more rows than this, whole cards don't fit a small phone. */
const MOST_WITH_WHOLE_CARDS = 4;

/** @param {Player} player */
export function faceOf({ face }) {
  return faceElement(face ?? "", "face");
}

/** @param {Player} player */
function nameOf({ name }) {
  return el("bdi", "placed", ...breakable(name));
}

/** Such as "Ann, Bo and Cy". @param {string[]} names */
export function together(names) {
  return names.length === 1 ? names[0] : new Intl.ListFormat(document.documentElement.lang).format(names);
}

/** These seats by team, or each alone. @param {View} view @param {number[]} seats */
function sidesOf({ teams }, seats) {
  if (!teams) return seats.map((seat) => [seat]);
  return [...new Set(seats.map((seat) => teams[seat]))].map((team) => seats.filter((seat) => teams[seat] === team));
}

/** Only the winner has an empty hand and took part. @param {Ending} ending */
function seatsIn({ hands, winner }) {
  return [...hands.keys()].filter((seat) => hands[seat].length || seat === winner);
}

/** The seat that went out, and its partners. @param {Ending} ending @param {View} view */
export function winnersOfRound(ending, view) {
  return sidesOf(view, seatsIn(ending)).find((side) => side.includes(ending.winner ?? -1)) ?? [];
}

/** @param {View} view @param {number} seat */
function teamMark({ teams }, seat) {
  if (!teams) return false;
  const mark = el("span", "sheet-team", teamName(teams[seat]));
  mark.dataset.team = teamLetter(teams[seat]);
  return mark;
}

/**
 * Every hand as a round ended, from the cheapest.
 * @param {Ending} ending @param {View} view @param {Player[]} players @param {Record<string, number>} values of the cards
 * @param {boolean} [gradually] a side in each frame, so that what moves meanwhile doesn't stutter
 */
export function roundTally(ending, view, players, values, gradually = false) {
  const { hands, points, totals } = ending;
  const worth = hands.map((hand) => hand.reduce((sum, card) => sum + values[card], 0));
  const [seats, winners] = [seatsIn(ending), winnersOfRound(ending, view)];
  const cost = (/** @type {number[]} */ side) =>
    winners.includes(side[0]) ? -1 : side.reduce((sum, seat) => sum + worth[seat], 0);
  const crowded = seats.length > MOST_WITH_WHOLE_CARDS;

  /** @param {number} seat */
  function row(seat) {
    const cards = sorted(hands[seat]).map(crowded ? chipElement : cardElement);
    const out = view.eliminated.includes(seat) && el("span", "tally-out", pgettext("seat", "Out"));
    // What the winner's partners hold counts for nothing.
    const value = cards.length > 0 && el(winners.includes(seat) ? "s" : "span", "tally-worth", String(worth[seat]));
    const line = el("span", "tally-line", nameOf(players[seat]), out, value);
    const held = el("span", "tally-cards", ...cards, !cards.length && el("span", "badge success", gettext("Went out")));
    const cells = [el("td", "", faceOf(players[seat])), el("td", "tally-hand", line, held)];
    return el("tr", seat === view.seat ? "own" : "", ...cells);
  }

  const groups = sidesOf(view, seats)
    .sort((a, b) => cost(a) - cost(b))
    .map((side) => () => {
      const [rows, [seat]] = [side.map(row), side];
      const total = el("td", "tally-total", teamMark(view, seat), gain(points[seat]), el("b", "", minus(totals[seat])));
      total.setAttribute("rowspan", String(side.length));
      rows[0].append(total);
      return el("tbody", winners.includes(seat) ? "first" : "", ...rows);
    });
  const titles = el("span", "tally-line", gettext("Player"), el("span", "", pgettext("of a hand", "Value")));
  const head = el("tr", "", el("td"), el("th", "", titles), el("th", "", gettext("Total")));
  const table = el("table", `tally ${crowded ? "crowded" : ""} ${view.teams ? "in-teams" : ""}`, el("thead", "", head));
  build(table, groups, gradually);
  return table;
}

/** @param {number} points */
function gain(points) {
  return points !== 0 && el("span", points > 0 ? "gained" : "lost", signed(points));
}

/** @param {number} total */
function minus(total) {
  return total < 0 ? signed(total) : String(total);
}

/** A leaver is placed apart from their partners. @param {View} view */
function placedSides(view) {
  const staying = [...view.totals.keys()].filter((seat) => !view.left.includes(seat));
  return [...sidesOf(view, staying), ...view.left.map((seat) => [seat])];
}

/** The sides in first place. None, where all tie. @param {View} view */
export function leaders(view) {
  const places = view.places ?? [];
  return places.some((place) => place > 1) ? placedSides(view).filter(([seat]) => places[seat] === 1) : [];
}

/** @param {View} view @param {Player[]} players @param {boolean} counts whether anybody has won or lost by it */
export function placings(view, players, counts) {
  const { places } = view;
  if (!places) return [];
  const last = Math.max(...places);
  const ranked = counts && last > 1;
  const sides = placedSides(view);
  const lastAlone = sides.filter(([seat]) => places[seat] === last).length === 1;
  return sides
    .sort(([a], [b]) => places[a] - places[b])
    .map((side) => {
      const place = places[side[0]];
      let badge = ranked && place === 1 && el("span", "badge success", gettext("Winner"));
      if (view.eliminated.includes(side[0])) badge = el("span", "badge", pgettext("seat", "Out"));
      if (ranked && lastAlone && place === last) badge = el("span", "badge", gettext("Next time!"));
      return placing(view, players, side, ranked && place === 1, counts && el("span", "place", String(place)), badge);
    });
}

/** The winner is whoever went out: the places rest on totals from other tables. @param {View} view @param {Player[]} players @param {number[]} winners */
export function raceStandings(view, players, winners) {
  const gained = (/** @type {number} */ seat) => view.points?.[seat] ?? 0;
  const won = (/** @type {number} */ seat) => Number(winners.includes(seat));
  return placedSides(view)
    .sort(([a], [b]) => won(b) - won(a) || gained(b) - gained(a) || view.totals[b] - view.totals[a])
    .map((side) => placing(view, players, side, winners.includes(side[0]), false, gain(gained(side[0]))));
}

/**
 * @param {View} view @param {Player[]} players @param {number[]} side @param {boolean} won
 * @param {HTMLElement | false} place @param {HTMLElement | false} badge
 */
function placing(view, players, side, won, place, badge) {
  const members = side.map((seat) => el("span", "member", faceOf(players[seat]), nameOf(players[seat])));
  const note = view.left.includes(side[0]) ? el("span", "badge", pgettext("seat", "Left")) : badge;
  return el(
    "li",
    `${won ? "first" : ""} ${side.includes(view.seat ?? -1) ? "own" : ""}`,
    place,
    el("span", "members", ...members),
    el("span", "placed-notes", teamMark(view, side[0]), note),
    el("b", "placed-total", minus(view.totals[side[0]])),
  );
}
