// What has happened so far: the move log, with the newest on top, the last few plays, and the score sheet.
import { gettext, pgettext } from "../site/i18n.js";
import { cardElement, suitElement } from "./cards.js";
import { byId, el } from "./dom.js";
import { faceElement, facesOf } from "./faces.js";
import { countOf } from "./moments.js";
import { request } from "./requests.js";
import { clipped, signed, teamLetter, teamName } from "./seats.js";
import { listed, moment } from "./words.js";

const KEPT_MOVES = 300;
const KEPT_PLAYS = 6;

/** @param {import("./types.js").Frame} frame @param {string} text */
export function logMove({ events }, text) {
  const laid = events.find((event) => event.type === "played" || event.type === "starter_turned");
  const card = laid && cardElement(laid.card);
  card?.setAttribute("aria-hidden", "true");
  const line = el("li", events.some(moment) ? "notable" : "", el("span", "move-card", card), el("span", "", text));
  const moves = byId("moves");
  moves.prepend(line);
  if (moves.children.length > KEPT_MOVES) moves.lastElementChild?.remove();
}

/**
 * Adds a step's plays and draws to the row above the table, newest first. Screen readers have the move log instead.
 * @param {import("./types.js").Frame} frame @param {import("./types.js").Player[]} players
 */
export function showPlays({ events, view }, players) {
  const row = byId("plays");
  for (const event of events) {
    if (event.type === "round_dealt") row.replaceChildren();
    if (event.type !== "played" && event.type !== "drew" && event.type !== "penalised") continue;
    const played = event.type === "played";
    const name = event.seat === view.seat ? gettext("You") : players[event.seat].name;
    const play = el(
      "li",
      "",
      faceElement(facesOf(players)[event.seat], "play-face"),
      el("bdi", "play-name", ...clipped(name)),
      cardElement(played ? event.card : "back"),
      played ? event.count > 1 && el("b", "", `×${event.count}`) : el("b", "", `+${countOf(event)}`),
      played &&
        event.colour !== event.card[0] &&
        el("b", `play-colour tint-${event.colour}`, suitElement(event.colour)),
    );
    row.prepend(play);
    if (row.children.length > KEPT_PLAYS) row.lastElementChild?.remove();
  }
}

/** A leaver's total has stopped, so a leaver has a row of their own. @param {import("./types.js").View} view */
function sidesOf({ teams, totals, left }) {
  const alone = [...totals.keys()].filter((seat) => !teams || left.includes(seat));
  const together = [...new Set(teams)].map((team) => ({
    team,
    seats: [...totals.keys()].filter((seat) => teams?.[seat] === team && !alone.includes(seat)),
  }));
  return [...together.filter(({ seats }) => seats.length), ...alone.map((seat) => ({ seats: [seat] }))];
}

export class ScoreSheet {
  /** Each round's points, by its number. @type {Map<number, number[]>} */
  rounds = new Map();
  /** @type {string[]} */
  names = [];
  /** @type {number[]} */
  totals = [];
  /** The seats of each row: a team's, or one. @type {{team?: number, seats: number[]}[]} */
  sides = [];
  /** The rounds that nobody won. They don't count towards a set number. @type {Set<number>} */
  blocked = new Set();
  /** @type {number[]} */
  out = [];
  loaded = false;

  /** @param {string} url */
  async load(url) {
    if (this.loaded) return;
    // If this fails, the next connection asks again.
    const answer = await request(url).catch(() => null);
    this.loaded = answer !== null;
    for (const ended of answer?.results ?? []) this.add(ended);
    this.draw();
  }

  /** @param {{round: number, winner: number | null, points: number[]}} ended */
  add({ round, winner, points }) {
    this.rounds.set(round, points);
    if (winner === null) this.blocked.add(round);
  }

  /** @param {number} round */
  blockedBefore(round) {
    return [...this.blocked].filter((each) => each < round).length;
  }

  /** @param {import("./types.js").Frame} frame @param {string[]} names */
  note({ events, view }, names) {
    const ended = events.find((event) => event.type === "round_ended");
    if (ended) this.add(ended);
    const changed =
      ended ||
      events.some(({ type }) => type === "left") ||
      names !== this.names ||
      String(view.totals) !== String(this.totals);
    [this.names, this.totals] = [names, view.totals];
    this.out = view.eliminated;
    this.sides = sidesOf(view);
    if (changed) this.draw();
  }

  /** @param {number[]} seats @param {number} [team] */
  label(seats, team) {
    const title = team !== undefined && el("b", "score-team", teamName(team));
    if (title) title.dataset.team = teamLetter(team);
    const out = this.out.includes(seats[0]) && el("span", "badge", pgettext("seat", "Out"));
    return [title, el("bdi", "", listed(seats.map((seat) => this.names[seat]))), out];
  }

  /** Players go down and rounds across, the latest first: ten names don't fit side by side on a phone. */
  draw() {
    const rounds = [...this.rounds].sort(([a], [b]) => b - a);
    const heads = [gettext("Player"), gettext("Total"), ...rounds.map(([number]) => `#${number}`)];
    const rows = [...this.sides]
      .sort((a, b) => this.totals[b.seats[0]] - this.totals[a.seats[0]])
      .map(({ team, seats, seats: [seat] }) =>
        el(
          "tr",
          "",
          el("td", "score-name", ...this.label(seats, team)),
          el("td", "number", el("b", "", String(this.totals[seat]).replace("-", "−"))),
          ...rounds.map(([, points]) => el("td", "number", points[seat] ? signed(points[seat]) : "–")),
        ),
      );
    const head = el("tr", "", ...heads.map((text, index) => el("th", index ? "number" : "", text)));
    byId("scores").replaceChildren(el("thead", "", head), el("tbody", "", ...rows));
  }
}
