// The renderer that the live table and the replay viewer share. It draws a view, and knows no rules and no sockets.
import { gettext, pgettext } from "../site/i18n.js";
import { Centre } from "./centre.js";
import { arrange, el } from "./dom.js";
import { facesOf } from "./faces.js";
import { Hand } from "./hand.js";
import { layoutOf } from "./layout.js";
import { countOf, Moments, momentOf, widthOf } from "./moments.js";
import { appear, arrive, dealingGap, FLIGHT_MS, mayMove, send } from "./motion.js";
import { Seat } from "./seats.js";

/** @typedef {import("./types.js").View} View */
/** @typedef {import("./types.js").GameEvent} GameEvent */

const MOST_IN_FLIGHT = 12;
/** One's own seat is narrow, and says "You" rather than half a name. */
const LONGEST_OWN_NAME = 8;
/** What seats give up, step by step, when long names leave the board no room. */
const SQUEEZES = ["", "facts", "facts light", "facts light words", "facts light words names"];

export class Board {
  /** @type {Seat[]} */
  seats = [];
  /** @type {number | null} */
  turn = null;
  anchor = 0;
  /** What the hand last showed. */
  holding = "";
  /** @type {View | undefined} */
  view;
  /** Along the top, for the live table's recent plays and messages. */
  news = el("div", "board-news");
  sides = ["left", "top", "right"].map((side) => el("div", `board-side board-${side}`));
  home = el("div", "board-home");
  /** Beside the bottom seat, for the live table's prompt and buttons. */
  controls = el("div", "board-controls");

  /** @param {HTMLElement} root an element with a height of its own @param {{interactive?: boolean}} [options] */
  constructor(root, { interactive = false } = {}) {
    this.centre = new Centre(interactive);
    this.hand = new Hand(interactive);
    this.hand.element.setAttribute("role", "group");
    this.hand.element.setAttribute("aria-label", pgettext("cards", "Hand"));
    this.arena = el("div", "board-arena", ...this.sides, this.centre.element);
    this.tray = el("div", "board-tray", el("div", "board-bar", this.home, this.controls), this.hand.element);
    this.element = el("div", "board", this.news, this.arena, this.tray);
    this.moments = new Moments(this.centre, root);
    root.classList.add("board-frame");
    root.prepend(this.element);
    new ResizeObserver(() => this.layOut()).observe(root);
  }

  /**
   * @param {View} view
   * @param {object} scene
   * @param {import("./types.js").Player[]} scene.players by seat
   * @param {GameEvent[]} [scene.events] what led to this view, to be animated
   * @param {string[][] | null} [scene.hands] every seat's cards, if the caller lays the others open
   * @param {number} [scene.anchor] the seat at the bottom
   */
  draw(view, { players, events = [], hands = view.hands, anchor = view.seat ?? 0 }) {
    if (this.seats.length !== view.counts.length || anchor !== this.anchor) this.seatAround(view.counts.length, anchor);
    const moving = events.length > 0 && mayMove();
    const held = hands?.[anchor] ?? (view.seat === anchor ? view.hand : null);
    const holding = `${held} ${view.counts[anchor]}`;
    const handChanges = holding !== this.holding;
    // Measuring is free while nothing has changed. Afterwards it would cost a layout, in the busiest frame.
    const before = moving && handChanges ? this.measureHand() : new Map();
    let places = moving ? this.measure() : null;
    const play = events.find((event) => event.type === "played");
    const dealt = events.some((event) => event.type === "round_dealt");

    this.turn = view.turn;
    const [names, faces] = [players.map((player) => player.name), facesOf(players)];
    const you = this.hand.interactive ? view.seat : null;
    const labels = names.map((name, seat) =>
      seat === you && widthOf(name) > LONGEST_OWN_NAME ? gettext("You") : name,
    );
    const renamed = this.seats.filter((seat) => seat.introduce(labels[seat.number], faces[seat.number]));
    const gained = this.seats.map((seat) => seat.draw(view, players[seat.number]));
    if (dealt) this.centre.discards.replaceChildren();
    const landed = this.centre.draw(view, dealt ? 0 : (play?.count ?? 0));
    this.element.classList.toggle("all-open", Boolean(hands) && !this.hand.interactive);
    this.element.classList.toggle("own-turn", view.turn === anchor && view.seat === anchor && !view.points);
    const out = view.eliminated.includes(anchor) && !view.counts[anchor];
    this.element.classList.toggle("watching", !hands && (view.seat !== anchor || !view.hand || out));
    if (renamed.length) this.layOut();
    const added = handChanges ? this.hand.draw(held, view.counts[anchor]) : [];
    this.holding = holding;

    const moment = momentOf(events, view);
    if (moment) this.moments.show(moment, { names, faces, you });
    else if (view !== this.view && (dealt || !events.length)) this.moments.clear();
    this.view = view;
    for (const event of events) this.remark(event);
    if (!places) return;

    if (renamed.length || dealt) places = this.measure();
    const { pile, discards, spots } = places;
    const after = handChanges ? this.measureHand() : new Map();
    const gone = play?.seat === anchor && [...before].find(([card, box]) => !card.isConnected && box.width);
    const source = play && !dealt ? (gone ? gone[1] : spots[play.seat]) : pile;
    for (const [index, card] of landed.entries()) arrive(card, source, discards, index * 90);
    for (const event of events) this.fly(event, { ...places, gained });
    const giver = events.find((event) => event.type === "hands_moved")?.moves.find((move) => move[1] === anchor);
    const gap = dealt || giver ? 40 : dealingGap(added.length);
    [...after].forEach(([card, place], index) => {
      const from = dealt || added.includes(card) ? null : before.get(card);
      const order = dealt ? index : added.indexOf(card);
      if (from) arrive(card, from, place);
      else arrive(card, giver ? spots[giver[0]] : pile, place, Math.min(order, MOST_IN_FLIGHT) * gap);
    });
  }

  /** Where cards fly from and to. */
  measure() {
    const parts = [this.element, this.centre.pile, this.centre.discards];
    const [origin, pile, discards] = parts.map((part) => part.getBoundingClientRect());
    return { origin, pile, discards, spots: this.seats.map(({ number }) => this.spot(number)) };
  }

  measureHand() {
    return new Map([...this.hand.places.values()].map((card) => [card, card.getBoundingClientRect()]));
  }

  /** Shows the time left to the seat on turn. @param {number | null} left milliseconds @param {number} whole */
  showClock(left, whole) {
    for (const seat of this.seats) seat.showClock(seat.number === this.turn ? left : null, whole);
  }

  /** @param {number} size @param {number} anchor */
  seatAround(size, anchor) {
    this.anchor = anchor;
    this.seats = Array.from({ length: size }, (_, number) => new Seat(number));
    this.home.replaceChildren(this.seats[anchor].element);
    this.element.dataset.seats = String(size);
  }

  /** Clockwise from the bottom: up the left, along the top, down the right. */
  layOut() {
    const { seats, element } = this;
    if (!seats.length) return;
    const others = seats.slice(1).map((_, step) => seats[(this.anchor + step + 1) % seats.length].element);
    const { shape, side, text, seat } = layoutOf(element.offsetWidth, element.offsetHeight, others.length);
    arrange(this.sides[0], others.slice(0, side));
    arrange(this.sides[1], others.slice(side, others.length - side));
    arrange(this.sides[2], others.slice(others.length - side));
    Object.assign(element.dataset, { shape, sides: String(side) });
    element.style.setProperty("font-size", `${text}px`);
    element.style.setProperty("--seat-size", `${seat}px`);
    for (const squeeze of SQUEEZES) {
      element.dataset.squeeze = squeeze;
      const parts = [this.arena, this.tray];
      if (parts.every((part) => part.offsetTop + part.offsetHeight <= element.offsetHeight + 1)) break;
    }
  }

  /** Where a seat's cards come from and go to. @param {number} seat */
  spot(seat) {
    const { fan, portrait } = this.seats[seat];
    return (fan.offsetWidth ? fan : portrait).getBoundingClientRect();
  }

  /**
   * @param {GameEvent} event
   * @param {{origin: DOMRect, pile: DOMRect, spots: DOMRect[], gained: HTMLElement[][]}} scene
   */
  fly(event, { origin, pile, spots, gained }) {
    const deal = (/** @type {number} */ seat, /** @type {number} */ count, gap = 70, delay = 0) => {
      if (seat !== this.anchor) send(this.element, origin, pile, spots[seat], { count, gap, delay });
    };
    if (event.type === "drew" || event.type === "penalised") {
      const gap = dealingGap(countOf(event));
      deal(event.seat, Math.min(MOST_IN_FLIGHT, countOf(event)), gap);
      for (const [index, back] of gained[event.seat].entries()) appear(back, index * gap + FLIGHT_MS / 2);
    } else if (event.type === "round_dealt") {
      const each = this.seats.length > 5 ? 1 : 3;
      for (const { number } of this.seats) if (this.view?.counts[number]) deal(number, each, 70, number * 40);
    } else if (event.type === "hands_moved") {
      const flight = { count: event.moves.length > 4 ? 1 : 4, gap: 70, duration: 700, via: pile };
      for (const [from, to] of event.moves) send(this.element, origin, spots[from], spots[to], flight);
    }
  }

  /** @param {GameEvent} event */
  remark(event) {
    if (!("seat" in event)) return;
    const seat = this.seats[event.seat];
    if (event.type === "played") {
      for (const skipped of event.skipped) this.seats[skipped].say(pgettext("seat", "Skipped"));
    } else if (event.type === "penalised" || (event.type === "drew" && event.debt)) {
      seat.say(`+${countOf(event)}`, "cost");
    } else if (event.type === "passed") seat.say(pgettext("move", "Pass"));
  }
}
