// The sheets that lie over the table between rounds and at the end of the match.
import { gettext, interpolate, pgettext } from "../site/i18n.js";
import { cardElement } from "./cards.js";
import { byId, el, setText } from "./dom.js";
import { openHands } from "./hand.js";
import { signed } from "./seats.js";
import { joined, listed, sentencesOf } from "./words.js";

/** @typedef {import("./types.js").View} View */

/** A tournament won't wait for someone who lingers over the result. */
const RETURN_AFTER_MS = 10000;

export class Sheets {
  round = byId("round-sheet");
  result = byId("result-sheet");
  ready = /** @type {HTMLButtonElement} */ (byId("ready"));
  reason = "";
  returnAt = 0;

  /**
   * @param {() => void} sendReady
   * @param {boolean} returns whether a seat goes home by itself at the end
   * @param {boolean} race whether the table plays one round of a race
   */
  constructor(sendReady, returns, race) {
    this.returns = returns;
    this.race = race;
    this.ready.addEventListener("click", sendReady);
    for (const [index, card] of ["R1", "YS", "WW", "GR", "BD"].map(cardElement).entries()) {
      card.style.setProperty("rotate", `${(index - 2) * 7}deg`);
      byId("result-fan").append(card);
    }
  }

  /** @param {import("./types.js").Frame} frame */
  note(frame) {
    if (frame.events.some(({ type }) => type === "round_ended")) {
      setText(byId("round-note"), joined(sentencesOf(frame, "penalised")));
    }
    this.reason = sentencesOf(frame, "match_ended")[0] ?? this.reason;
  }

  /** @param {View} view @param {string[]} names */
  show(view, names) {
    if (view.phase === "round_over") this.showRound(view, names);
    if (view.phase === "match_over") this.showResult(view, names);
    this.reveal(this.round, view.phase === "round_over");
    this.reveal(this.result, view.phase === "match_over");
  }

  /** @param {HTMLElement} sheet @param {boolean} shown */
  reveal(sheet, shown) {
    const appears = shown && sheet.hidden;
    sheet.hidden = !shown;
    if (appears && document.activeElement?.id !== "chat-text") sheet.focus({ preventScroll: true });
  }

  /** @param {View} view @param {string[]} names */
  showRound(view, names) {
    const { round, winner, seat } = view;
    let title = gettext("%(name)s wins round %(round)s.");
    if (winner === null) title = gettext("Round %(round)s is blocked: nobody scores.");
    else if (winner === seat) title = gettext("You win round %(round)s!");
    setText(byId("round-title"), interpolate(title, { round, name: names[winner ?? 0] }));
    byId("round-hands").replaceChildren(openHands(view, view.hands ?? [], names));
    this.ready.hidden = seat === null || view.left.includes(seat) || view.paused === "organiser";
    const waiting = !view.options.some(({ type }) => type === "ready");
    this.ready.setAttribute("aria-disabled", String(waiting));
    setText(this.ready, waiting ? gettext("Waiting for the others…") : pgettext("move", "Ready"));
    if (view.paused) setText(byId("round-clock"), gettext("Paused"));
  }

  /** @param {View} view @param {string[]} names */
  showResult(view, names) {
    if (this.race && view.places) this.showRace(view, names);
    else this.showPlaces(view, names);
    setText(byId("result-reason"), this.reason);
    byId("last-round").hidden = !view.hands;
    byId("last-hands").replaceChildren(view.hands ? openHands(view, view.hands, names) : "");
  }

  /** The winner is whoever went out: the places rest on totals from other tables. @param {View} view @param {string[]} names */
  showRace(view, names) {
    const winner = view.points ? view.winner : null;
    const gained = (/** @type {number} */ seat) => view.points?.[seat] ?? 0;
    let title = gettext("%(name)s wins this round.");
    if (winner === null) title = gettext("Nobody won this round of the race");
    else if (winner === view.seat) title = gettext("You win this round!");
    setText(byId("result-title"), interpolate(title, { name: names[winner ?? 0] }));
    const rows = [...names.keys()]
      .sort(
        (a, b) =>
          Number(b === winner) - Number(a === winner) || gained(b) - gained(a) || view.totals[b] - view.totals[a],
      )
      .map((seat) =>
        el(
          "li",
          `${seat === winner ? "first" : ""} ${seat === view.seat ? "own" : ""}`,
          el("bdi", "placed", names[seat]),
          view.left.includes(seat) && el("span", "badge", pgettext("seat", "Left")),
          gained(seat) !== 0 && el("span", `badge ${gained(seat) > 0 ? "success" : ""}`, signed(gained(seat))),
          el("b", "placed-total", String(view.totals[seat])),
        ),
      );
    byId("placings").replaceChildren(...rows);
  }

  /** @param {View} view @param {string[]} names */
  showPlaces(view, names) {
    const places = view.places ?? [];
    const last = Math.max(...places);
    const winners = listed(names.filter((_, seat) => places[seat] === 1));
    let title = interpolate(gettext("First place: %(winners)s."), { winners });
    if (!places.length) title = gettext("The match is abandoned, with no result.");
    else if (places[view.seat ?? -1] === 1 && last > 1) title = gettext("You win the match!");
    setText(byId("result-title"), title);
    const rows = [...places.keys()]
      .sort((a, b) => places[a] - places[b])
      .map((seat) =>
        el(
          "li",
          `${places[seat] === 1 ? "first" : ""} ${seat === view.seat ? "own" : ""}`,
          el("span", "place", String(places[seat])),
          el("bdi", "placed", names[seat]),
          view.left.includes(seat) && el("span", "badge", pgettext("seat", "Left")),
          places[seat] === 1 && el("span", "badge success", gettext("Winner")),
          places[seat] === last && last > 1 && el("span", "badge error", gettext("Loser")),
          el("b", "placed-total", String(view.totals[seat])),
        ),
      );
    byId("placings").replaceChildren(...rows);
  }

  /** Called when the match ends before the player's eyes, not when they come back to look at it. */
  startReturn() {
    if (!this.returns) return;
    this.returnAt = Date.now() + RETURN_AFTER_MS;
    setTimeout(() => byId("go-home").click(), RETURN_AFTER_MS);
  }

  /** @param {number | null} left milliseconds to the next deal */
  showClock(left) {
    const count = (/** @type {string} */ text, /** @type {number} */ ms) =>
      interpolate(text, { seconds: Math.max(0, Math.ceil(ms / 1000)) });
    if (left !== null) setText(byId("round-clock"), count(gettext("Next deal in %(seconds)s s"), left));
    if (this.returnAt)
      setText(byId("result-note"), count(gettext("Going back in %(seconds)s s"), this.returnAt - Date.now()));
  }
}
