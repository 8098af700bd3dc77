// The renderer that the live table and the replay viewer share. It draws a view, and knows no rules and no sockets.
import { gettext, pgettext } from "../site/i18n.js";
import { Centre } from "./centre.js";
import { el } from "./dom.js";
import { Hand, openHands } from "./hand.js";
import { arrive, mayMove, send } from "./motion.js";
import { Seat } from "./seats.js";

/** @typedef {import("./types.js").View} View */
/** @typedef {import("./types.js").GameEvent} GameEvent */

/** How many opponents sit on each side, by their number. The rest sit along the top. */
const ON_EACH_SIDE = [0, 0, 0, 1, 1, 1, 2, 2, 3, 3];
const MOST_IN_FLIGHT = 8;

/** @param {import("./types.js").Took} event */
function countOf({ count, cards = [] }) {
  return count ?? cards.length;
}

export class Board {
  /** @type {Seat[]} */
  seats = [];
  /** @type {number | null} */
  turn = null;
  anchor = 0;
  sides = ["left", "top", "right"].map((side) => el("div", `board-side board-${side}`));
  home = el("div", "board-home");
  /** Beside the bottom seat, for the live table's prompt and buttons. */
  controls = el("div", "board-controls");
  open = el("div", "board-open");

  /** @param {HTMLElement} root an element with a height of its own @param {{interactive?: boolean}} [options] */
  constructor(root, { interactive = false } = {}) {
    this.centre = new Centre(interactive);
    this.hand = new Hand(interactive);
    this.hand.element.setAttribute("role", "group");
    this.hand.element.setAttribute("aria-label", pgettext("cards", "Hand"));
    this.open.tabIndex = 0;
    this.open.setAttribute("role", "group");
    this.open.setAttribute("aria-label", gettext("Every hand"));
    this.arena = el("div", "board-arena", ...this.sides, this.centre.element);
    this.tray = el("div", "board-tray", el("div", "board-bar", this.home, this.controls), this.hand.element, this.open);
    this.element = el("div", "board", this.arena, this.tray);
    root.classList.add("board-frame");
    root.prepend(this.element);
  }

  /**
   * @param {View} view
   * @param {object} scene
   * @param {import("./types.js").Player[]} scene.players by seat
   * @param {GameEvent[]} [scene.events] what led to this view, to be animated
   * @param {string[][] | null} [scene.hands] every seat's cards, to show them all open
   * @param {number} [scene.anchor] the seat at the bottom
   */
  draw(view, { players, events = [], hands = view.hands, anchor = view.seat ?? 0 }) {
    if (this.seats.length !== view.counts.length || anchor !== this.anchor) this.seatAround(view.counts.length, anchor);
    const moving = events.length > 0 && mayMove();
    const before = new Map(
      moving ? [...this.hand.places.values()].map((card) => [card, card.getBoundingClientRect()]) : [],
    );
    const play = events.find((event) => event.type === "played");
    const dealt = events.some((event) => event.type === "round_dealt");

    this.turn = view.turn;
    for (const seat of this.seats) seat.draw(view, players[seat.number]);
    if (dealt) this.centre.discards.replaceChildren();
    const landed = this.centre.draw(view, dealt ? 0 : (play?.count ?? 0));
    this.element.classList.toggle("all-open", Boolean(hands));
    this.element.classList.toggle("own-turn", view.turn === anchor && view.seat === anchor && !view.points);
    this.element.classList.toggle("watching", !hands && (view.seat !== anchor || !view.hand));
    this.hand.element.hidden = Boolean(hands);
    this.open.hidden = !hands;
    const names = players.map((player) => player.name);
    this.open.replaceChildren(hands ? openHands(view, hands, names) : "");
    const added = this.hand.draw(view.seat === anchor ? view.hand : null, view.counts[anchor]);

    for (const event of events) this.remark(event);
    if (!moving) return;
    const pile = this.centre.pile.getBoundingClientRect();
    const source = play && !dealt ? this.sourceOf(play, before) : pile;
    for (const [index, card] of landed.entries()) arrive(card, source, index * 90);
    for (const event of events) this.fly(event, pile, Boolean(hands));
    if (hands) return;
    const giver = events.find((event) => event.type === "hands_moved")?.moves.find((move) => move[1] === anchor);
    [...this.hand.places.values()].forEach((card, index) => {
      const from = dealt || added.includes(card) ? null : before.get(card);
      const order = dealt ? index : added.indexOf(card);
      if (from) arrive(card, from);
      else arrive(card, giver ? this.spot(giver[0]) : pile, Math.min(order, MOST_IN_FLIGHT) * 60);
    });
  }

  /** Shows the time left to the seat on turn. @param {number | null} left milliseconds @param {number} whole */
  showClock(left, whole) {
    for (const seat of this.seats) seat.showClock(seat.number === this.turn ? left : null, whole);
  }

  /** Clockwise from the bottom: up the left, along the top, down the right. @param {number} size @param {number} anchor */
  seatAround(size, anchor) {
    this.anchor = anchor;
    this.seats = Array.from({ length: size }, (_, number) => new Seat(number));
    const [own, ...others] = this.seats.map((_, step) => this.seats[(anchor + step) % size].element);
    const side = ON_EACH_SIDE[others.length];
    this.home.replaceChildren(own);
    this.sides[0].replaceChildren(...others.slice(0, side));
    this.sides[1].replaceChildren(...others.slice(side, others.length - side));
    this.sides[2].replaceChildren(...others.slice(others.length - side));
    this.element.dataset.sides = String(side);
  }

  /** @param {number} seat */
  spot(seat) {
    return this.seats[seat].count.getBoundingClientRect();
  }

  /** @param {import("./types.js").Played} play @param {Map<HTMLElement, DOMRect>} before */
  sourceOf(play, before) {
    const gone = play.seat === this.anchor && [...before].find(([card, box]) => !card.isConnected && box.width);
    return gone ? gone[1] : this.spot(play.seat);
  }

  /** @param {GameEvent} event @param {DOMRect} pile @param {boolean} allOpen */
  fly(event, pile, allOpen) {
    const deal = (/** @type {number} */ seat, /** @type {number} */ count, delay = 0) => {
      if (seat !== this.anchor || allOpen) send(this.element, pile, this.spot(seat), count, delay);
    };
    if (event.type === "drew" || event.type === "penalised") {
      deal(event.seat, Math.min(MOST_IN_FLIGHT, countOf(event)));
    } else if (event.type === "round_dealt") {
      for (const { number } of this.seats) if (!event.left.includes(number)) deal(number, 3, number * 40);
    } else if (event.type === "hands_moved") {
      for (const [from, to] of event.moves) send(this.element, this.spot(from), this.spot(to), 3);
    }
  }

  /** @param {GameEvent} event */
  remark(event) {
    if (!("seat" in event)) return;
    const seat = this.seats[event.seat];
    if (event.type === "played") {
      if (event.jump) seat.say(gettext("Jump-in!"));
      for (const skipped of event.skipped) this.seats[skipped].say(pgettext("seat", "Skipped"));
    } else if (event.type === "penalised" || (event.type === "drew" && event.debt)) {
      seat.say(`+${countOf(event)}`, "cost");
    } else if (event.type === "called") seat.say("UNO!");
    else if (event.type === "challenged") seat.say(gettext("Challenge!"));
    else if (event.type === "accused" && event.owed) seat.say(gettext("Caught you!"));
    else if (event.type === "passed") seat.say(pgettext("move", "Pass"));
  }
}
