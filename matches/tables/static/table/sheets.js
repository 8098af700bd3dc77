// The sheets that lie over the table between rounds and at the end of the match.
import { gettext, interpolate, pgettext } from "../site/i18n.js";
import { cardElement } from "./cards.js";
import { byId, el, setBreakableText, setText } from "./dom.js";
import { FLIGHT_MS, mayMove } from "./motion.js";
import { request } from "./requests.js";
import { faceOf, leaders, placings, raceStandings, roundTally, together, winnersOfRound } from "./tally.js";
import { joined, listed, sentencesOf } from "./words.js";

/** @typedef {import("./types.js").View} View */
/** @typedef {import("./tally.js").Ending} Ending */

/** A tournament won't wait for someone who lingers over the result. */
const RETURN_AFTER_MS = 10000;
const CONFETTI = 24;

export class Sheets {
  round = byId("round-sheet");
  result = byId("result-sheet");
  ready = byId("ready");
  opener = byId("open-sheet");
  lastRound = /** @type {HTMLDetailsElement} */ (byId("last-round"));
  /** The last round that was scored, as far as this page knows. @type {Ending | undefined} */
  ending;
  /** @type {View | undefined} */
  view;
  /** @type {import("./types.js").Player[]} */
  players = [];
  /** Whether the player has opened the last round's sheet during the next. */
  lookingBack = false;
  /** What each list was last drawn from, so that a frame that changes nothing leaves it as it is scrolled. */
  drawn = new Map();
  reason = "";
  stopped = false;
  returnAt = 0;
  /** The timer that holds a sheet back while the round's last card is in the air. */
  landing = 0;

  /**
   * @param {() => void} sendReady
   * @param {object} setup
   * @param {number} setup.seq where the match stood when the page was made
   * @param {boolean} setup.returns whether a seat goes home by itself at the end
   * @param {{race: boolean}} setup.table
   * @param {Record<string, number>} setup.values what each card counts
   * @param {{rounds: string}} setup.urls
   */
  constructor(sendReady, setup) {
    this.setup = setup;
    this.ready.addEventListener("click", sendReady);
    this.opener.addEventListener("click", () => this.toggle());
    for (const id of ["fold-round", "fold-result", "back-to-play"])
      byId(id).addEventListener("click", () => this.toggle());
    for (const sheet of [this.round, this.result]) {
      sheet.addEventListener("click", ({ target }) => target === sheet && this.lookingBack && this.toggle());
      sheet.addEventListener("keydown", ({ key }) => key === "Escape" && this.isOpen && this.toggle());
    }
    this.lastRound.addEventListener("toggle", () => this.draw());
    // The server says in a live part that the match is void.
    document.addEventListener("live:swapped", () => this.draw());
  }

  /** The sheet that the match's phase calls for, if any. */
  get current() {
    if (this.view?.phase === "match_over") return this.result;
    return this.view?.phase === "round_over" ? this.round : null;
  }

  get isOpen() {
    return this.current ? !this.current.classList.contains("put-away") : this.lookingBack;
  }

  /** @param {import("./types.js").Frame} frame */
  note(frame) {
    const { events, view, seq } = frame;
    const { round, winner, hands, points, totals } = view;
    // The first sight of it is kept: whoever leaves afterwards takes their hand away.
    if (hands && points && round !== this.ending?.round) {
      this.ending = { round, winner, hands, points, totals };
      setText(byId("round-note"), joined(sentencesOf(frame, "penalised")));
    }
    const scored = seq > this.setup.seq && events.some(({ type }) => type === "round_ended");
    if (scored && mayMove()) this.awaitMoment();
    const ended = events.find((event) => event.type === "match_ended");
    if (ended) [this.reason, this.stopped] = [sentencesOf(frame, "match_ended")[0], ended.reason === "organiser"];
  }

  /** The frame that draws the win has enough to do. The sheet is built later, unseen, and then fades in. */
  awaitMoment() {
    for (const sheet of [this.round, this.result]) sheet.classList.add("after-moment");
    clearTimeout(this.landing);
    this.landing = setTimeout(() => {
      this.landing = 0;
      this.draw();
    }, FLIGHT_MS);
  }

  /** @param {View} view @param {import("./types.js").Player[]} players */
  show(view, players) {
    const before = this.current;
    [this.view, this.players] = [view, players];
    if (this.current !== before) {
      this.lookingBack = false;
      before?.classList.remove("put-away", "after-moment");
    }
    this.draw();
  }

  /** Between rounds and at the end, a sheet that is put away stays as a bar, with its main button. */
  toggle() {
    const { current } = this;
    for (const sheet of [this.round, this.result]) sheet.classList.remove("after-moment");
    if (current) current.classList.toggle("put-away");
    else this.lookingBack = !this.lookingBack;
    this.draw();
    if (this.isOpen) (current ?? this.round).focus({ preventScroll: true });
    else if (!current) this.opener.focus();
    if (this.lookingBack && !this.ending) this.fetchEnding();
  }

  /** The page opened too late in this round to have seen the last one end. */
  async fetchEnding() {
    setText(byId("round-title"), gettext("Loading…"));
    try {
      const { results } = await request(this.setup.urls.rounds);
      this.ending ??= results.at(-1);
      if (!this.ending) setText(byId("round-title"), gettext("No round was finished."));
    } catch (error) {
      setText(byId("round-title"), /** @type {Error} */ (error).message);
    }
    this.draw();
  }

  draw() {
    const { view, current } = this;
    if (!view || (this.landing && current)) return;
    const roundShown = current === this.round || this.lookingBack;
    if (roundShown) this.drawRound(view);
    if (current === this.result) this.drawResult(view);
    this.reveal(this.round, roundShown);
    this.reveal(this.result, current === this.result);
    this.opener.hidden = !current && (view.round === 1 || this.setup.table.race);
    for (const id of ["open-sheet", "fold-round", "fold-result"])
      byId(id).setAttribute("aria-expanded", String(this.isOpen));
  }

  /** @param {HTMLElement} sheet @param {boolean} shown */
  reveal(sheet, shown) {
    if (shown !== sheet.hidden) return;
    sheet.hidden = !shown;
    if (shown && document.activeElement?.id !== "chat-text") sheet.focus({ preventScroll: true });
  }

  /** @param {string} id @param {unknown} facts @param {() => (Node | string)[]} make */
  fill(id, facts, make) {
    const key = JSON.stringify([facts, this.players.map(({ name, face }) => [name, face])]);
    if (this.drawn.get(id) !== key) byId(id).replaceChildren(...make());
    this.drawn.set(id, key);
  }

  /** @param {View} view */
  drawRound(view) {
    const { ending, players, lookingBack } = this;
    const { seat } = view;
    if (ending) {
      const { round, winner } = ending;
      const side = winnersOfRound(ending, view);
      let title = gettext("%(name)s wins round %(round)s.");
      if (winner === null) title = gettext("Round %(round)s is blocked: nobody scores.");
      else if (side.length > 1) title = gettext("%(name)s win round %(round)s!");
      else if (winner === seat) title = gettext("You win round %(round)s!");
      setBreakableText(byId("round-title"), interpolate(title, { round, name: this.named(side) }));
      const unseen = this.current === this.round && this.round.classList.contains("after-moment");
      this.fill("round-hands", round, () => [roundTally(ending, view, players, this.setup.values, unseen)]);
    }
    const outBefore = view.eliminated.filter((each) => !ending?.hands[each].length).map((each) => players[each].name);
    const out = view.eliminated.includes(seat ?? -1);
    let note = outBefore.length ? interpolate(gettext("Out already: %(names)s"), { names: listed(outBefore) }) : "";
    if (out) note = gettext("You are eliminated, and can stay to watch.");
    setText(byId("round-out"), note);
    this.ready.hidden = lookingBack || seat === null || out || view.left.includes(seat) || view.paused === "organiser";
    const waiting = !view.options.some(({ type }) => type === "ready");
    this.ready.setAttribute("aria-disabled", String(waiting));
    setText(this.ready, waiting ? gettext("Waiting for the others…") : pgettext("move", "Ready"));
    const [back, onTurn] = [byId("back-to-play"), seat !== null && view.turn === seat];
    back.hidden = !lookingBack;
    back.classList.toggle("sunny", onTurn);
    setText(back, onTurn ? gettext("Your turn: back to the table") : gettext("Back to the table"));
    if (lookingBack || view.paused) setText(byId("round-clock"), lookingBack ? "" : gettext("Paused"));
  }

  /** @param {View} view */
  drawResult(view) {
    const { players, ending } = this;
    const counts = !document.getElementById("void");
    const race = this.setup.table.race && view.places !== null;
    const wentOut = ending && ending.winner !== null ? [winnersOfRound(ending, view)] : [];
    const first = counts ? (race ? wentOut : leaders(view)) : [];
    const winners = first.flat();
    // A round that is taken back is stopped in the same way, and that news comes a moment later.
    const won = winners.includes(view.seat ?? -1) && !this.stopped;
    const title = counts ? this.headline(view, first, won) : gettext("This match doesn't count.");
    setBreakableText(byId("result-title"), title);
    setText(byId("result-reason"), counts ? this.reason : "");
    this.result.classList.toggle("won", won);
    this.fill("podium", [winners, won], () =>
      podium(
        winners.map((seat) => faceOf(players[seat])),
        won,
      ),
    );
    this.fill("placings", counts, () =>
      race ? raceStandings(view, players, winners) : placings(view, players, counts),
    );
    this.lastRound.hidden = !ending;
    if (ending && this.lastRound.open)
      this.fill("last-hands", ending.round, () => [roundTally(ending, view, players, this.setup.values)]);
  }

  /** @param {View} view @param {number[][]} first the sides that won @param {boolean} won */
  headline({ places, seat }, first, won) {
    const { race } = this.setup.table;
    if (!places) return gettext("The match is abandoned, with no result.");
    if (!first.length) return race ? gettext("Nobody won this round of the race") : gettext("A tie for first place");
    const side = first.find((each) => each.includes(seat ?? -1)) ?? first[0];
    const name = this.named(side);
    if (won && side.length === 1) return race ? gettext("You win this round!") : gettext("You win the match!");
    if (won)
      return interpolate(race ? gettext("%(name)s win this round!") : gettext("%(name)s win the match!"), { name });
    if (race && side.length === 1 && side[0] !== seat)
      return interpolate(gettext("%(name)s wins this round."), { name });
    if (first.length === 1 && side.length === 1 && !race && !this.stopped)
      return interpolate(gettext("%(name)s wins the match."), { name });
    const winners = listed(first.map((each) => together(each.map((member) => this.players[member].name))));
    return interpolate(gettext("First place: %(winners)s."), { winners });
  }

  /** Such as "You and Bo". @param {number[]} side */
  named(side) {
    const others = side.filter((seat) => seat !== this.view?.seat).map((seat) => this.players[seat].name);
    return together(others.length < side.length ? [gettext("You"), ...others] : others);
  }

  /** Called when the match ends before the player's eyes, not when they come back to look at it. */
  startReturn() {
    if (!this.setup.returns) return;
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

/** The winners' faces before a fan of cards, with confetti for one's own win. @param {HTMLElement[]} faces @param {boolean} won */
function podium(faces, won) {
  if (!faces.length) return [];
  /** @param {HTMLElement} element @param {number} step */
  const numbered = (element, step) => {
    element.style.setProperty("--step", String(step));
    return element;
  };
  const fan = ["R1", "YS", "WD", "WW", "GR", "BD"].map((card, step) => numbered(cardElement(card), step));
  const confetti = Array.from({ length: won ? CONFETTI : 0 }, (_, step) =>
    numbered(el("i", `tint-${"RYGB"[step % 4]}`), step),
  );
  return [
    el("span", "sheet-fan", ...fan),
    el("span", "sheet-winners", ...faces.slice(0, 5)),
    el("span", "sheet-confetti", ...confetti),
  ];
}
