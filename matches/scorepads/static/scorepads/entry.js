// The dialog in which a round's hands are entered, as points or card by card. Every tap is stored, to outlive a reload.
import { gettext, interpolate } from "../site/i18n.js";
import { cardElement, cardName, sorted } from "../table/cards.js";
import { button, byId, el, setText } from "../table/dom.js";
import { recall, remember } from "../table/stored.js";

/** @typedef {import("./unsent.js").Entry} Entry */
/** @typedef {import("./unsent.js").Hand} Hand */
/** `asks` has, for each seat that can go out, the seats whose hands are then needed. `at` is the one being entered.
 * @typedef {Entry & {names: string[], asks: Record<number, number[]>, at?: number}} Draft */

const MOST_DIGITS = 4;
/** @type {Record<string, number>} */
const POINTS = JSON.parse(byId("card-points").textContent ?? "");

/** @param {Hand} hand */
export function pointsOf(hand) {
  return Array.isArray(hand) ? hand.reduce((sum, card) => sum + POINTS[card], 0) : hand;
}

export class EntryDialog {
  dialog = /** @type {HTMLDialogElement} */ (byId("entry"));
  next = /** @type {HTMLButtonElement} */ (byId("entry-next"));
  winner = /** @type {HTMLSelectElement} */ (byId("entry-winner"));
  byCards = recall("localStorage", "pad-by-cards", false);
  // Whether the next digit starts the hand afresh.
  isFresh = true;
  /** @type {Draft} */
  draft = { id: "", round: 0, winner: 0, hands: [], names: [], asks: {} };

  /** @param {string} key @param {(entry: Entry) => void} saved */
  constructor(key, saved) {
    this.key = key;
    this.saved = saved;
    this.layOutKeys();
    this.next.addEventListener("click", () => this.goOn());
    this.winner.addEventListener("change", () => this.open({ ...this.draft, winner: Number(this.winner.value) }));
    byId("by-points").addEventListener("click", () => this.useCards(false));
    byId("by-cards").addEventListener("click", () => this.useCards(true));
    byId("entry-close").addEventListener("click", () => this.close());
    this.dialog.addEventListener("cancel", () => this.close());
    this.dialog.addEventListener("keydown", (event) => this.press(event));
    const kept = recall("localStorage", key, /** @type {Draft | null} */ (null));
    if (kept) this.open(kept);
  }

  layOutKeys() {
    const digit = (/** @type {string} */ sign) => button("button", () => this.type(sign), sign);
    const clear = button("button quiet", () => this.setHand(null), gettext("Clear"));
    const back = button("button quiet", () => this.rubOut(), "⌫");
    back.setAttribute("aria-label", gettext("Rub out the last digit"));
    byId("entry-keys").append(...[..."123456789"].map(digit), clear, digit("0"), back);
    for (const card of sorted(Object.keys(POINTS))) {
      const key = button("entry-card", () => this.setHand([...this.cards(), card]), cardElement(card));
      key.dataset.key = card;
      byId("entry-cards").append(key);
    }
  }

  get asked() {
    return this.draft.asks[this.draft.winner] ?? [];
  }

  get hand() {
    return this.draft.hands[this.draft.at ?? 0] ?? null;
  }

  cards() {
    return Array.isArray(this.hand) ? this.hand : [];
  }

  /** The other hands that are still to be entered, from the next seat on. */
  missing() {
    const at = this.asked.indexOf(this.draft.at ?? 0);
    return [...this.asked.slice(at + 1), ...this.asked.slice(0, at)].filter((seat) => this.draft.hands[seat] === null);
  }

  /** @param {Draft} draft */
  open(draft) {
    this.draft = { ...draft, hands: [...draft.hands] };
    if (!draft.asks[draft.winner]) this.draft.winner = Number(Object.keys(draft.asks)[0]);
    const went = (/** @type {string} */ seat) =>
      interpolate(gettext("%(name)s went out"), { name: draft.names[Number(seat)] });
    this.winner.replaceChildren(...Object.keys(draft.asks).map((seat) => new Option(went(seat), seat)));
    this.winner.value = String(this.draft.winner);
    const title = draft.seen === undefined ? gettext("Round %(number)s") : gettext("Correct round %(number)s");
    setText(byId("entry-title"), interpolate(title, { number: draft.round }));
    this.warn(draft.refusal?.message ?? "");
    if (!this.dialog.open) this.dialog.showModal();
    const first = this.asked.find((seat) => draft.hands[seat] === null) ?? this.asked[0];
    this.choose(this.asked.find((seat) => seat === draft.at) ?? first);
  }

  close() {
    remember("localStorage", this.key, null);
    this.dialog.close();
  }

  /** @param {string} problem */
  warn(problem) {
    setText(byId("entry-problem"), problem);
    byId("entry-problem").hidden = !problem;
  }

  /** @param {number} seat */
  choose(seat) {
    [this.draft.at, this.isFresh] = [seat, true];
    if (this.hand !== null) this.byCards = Array.isArray(this.hand);
    this.draw();
    byId("entry-hands").querySelector("[aria-pressed=true]")?.scrollIntoView({ block: "nearest", inline: "nearest" });
    byId("entry-body").focus();
  }

  /** @param {boolean} byCards */
  useCards(byCards) {
    this.byCards = byCards;
    remember("localStorage", "pad-by-cards", byCards);
    this.draw();
  }

  /** @param {Hand} hand */
  setHand(hand) {
    this.draft.hands[this.draft.at ?? 0] = Array.isArray(hand) && !hand.length ? null : hand;
    this.isFresh = false;
    this.draw();
    byId("entry-shown").scrollLeft = byId("entry-shown").scrollWidth;
  }

  /** @param {string} digit */
  type(digit) {
    const digits = (this.isFresh || typeof this.hand !== "number" ? "" : this.hand) + digit;
    if (digits.length <= MOST_DIGITS) this.setHand(Number(digits));
  }

  rubOut() {
    const { hand } = this;
    this.setHand(Array.isArray(hand) ? hand.slice(0, -1) : hand && hand > 9 ? Math.floor(hand / 10) : null);
  }

  goOn() {
    if (this.hand === null) return;
    const [seat] = this.missing();
    if (seat !== undefined) return this.choose(seat);
    const { id, round, winner, hands, seen } = this.draft;
    this.saved({
      id,
      round,
      winner,
      seen,
      hands: hands.map((hand, each) => (this.asked.includes(each) ? hand : null)),
    });
    this.close();
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    if (event.target === this.winner || event.ctrlKey || event.metaKey || event.altKey) return;
    if (/^\d$/.test(event.key)) {
      this.byCards = false;
      this.type(event.key);
      byId("entry-body").focus();
    } else if (event.key === "Backspace") this.rubOut();
    else if (event.key === "Enter" && event.target === byId("entry-body")) this.goOn();
    else return;
    event.preventDefault();
  }

  draw() {
    remember("localStorage", this.key, this.draft);
    byId("entry-hands").replaceChildren(...this.asked.map((seat) => this.handButton(seat)));
    byId("entry-shown").replaceChildren(...this.shown());
    byId("entry-keys").hidden = this.byCards;
    byId("entry-cards").hidden = !this.byCards;
    byId("by-points").setAttribute("aria-pressed", String(!this.byCards));
    byId("by-cards").setAttribute("aria-pressed", String(this.byCards));
    this.next.disabled = this.hand === null;
    setText(this.next, this.missing().length ? gettext("Next hand") : gettext("Save the round"));
  }

  /** @param {number} seat */
  handButton(seat) {
    const points = el("b", "", String(pointsOf(this.draft.hands[seat]) ?? "–"));
    const made = button("entry-hand", () => this.choose(seat), el("bdi", "", this.draft.names[seat]), points);
    made.setAttribute("aria-pressed", String(seat === this.draft.at));
    return made;
  }

  shown() {
    const name = this.draft.names[this.draft.at ?? 0];
    if (this.hand === null) {
      const ask = this.byCards
        ? gettext("Tap the cards that %(name)s holds")
        : gettext("How many points does %(name)s hold?");
      return [el("span", "muted", interpolate(ask, { name }))];
    }
    if (!Array.isArray(this.hand)) return [el("span", "entry-points", String(this.hand))];
    return this.hand.map((card, index) => {
      const made = button(
        "entry-held",
        () => this.setHand(this.cards().filter((_, each) => each !== index)),
        cardElement(card),
      );
      made.setAttribute("aria-label", interpolate(gettext("Take back %(card)s"), { card: cardName(card) }));
      return made;
    });
  }
}
