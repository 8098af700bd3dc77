// A seat's side of the table: turns taps into commands, and shows which are on offer.
import { gettext, interpolate, pgettext } from "../site/i18n.js";
import { Aim } from "./aim.js";
import { Catches } from "./catches.js";
import { arrange, button, el, setBreakableText, setText } from "./dom.js";
import { shake } from "./motion.js";
import { Picker, swatch } from "./picker.js";
import { prompt } from "./prompt.js";
import { offered, quickest, waysToLay } from "./ways.js";

/** @typedef {import("./types.js").View} View */
/** @typedef {import("./types.js").Option} Option */
/** @typedef {import("./types.js").LiveFrame} LiveFrame */

const MOVES = ["play", "jump_in", "draw", "pass", "challenge", "choose_colour"];

export class Controls {
  prompt = el("p", "prompt");
  actions = el("div", "actions");
  /** Whether the next play carries the UNO call. */
  armed = false;
  seq = 0;
  /** @type {View | undefined} */
  view;
  /** @type {import("./types.js").Choices} */
  choices = { cards: {}, may_try_draw: false, sure_catches: [], wrong_catch: 0 };
  /** @type {string[]} */
  names = [];
  /** The last sequence number before the table last moved. */
  beforeMove = 0;
  /** The seat's cards in the latest frame. */
  held = "";
  /**
   * Buttons are kept, so that a frame arriving under a finger doesn't swallow the tap.
   * @type {Map<string, HTMLButtonElement>}
   */
  buttons = new Map();

  /**
   * @param {import("./board.js").Board} board @param {import("./types.js").Sender} connection
   * @param {import("./types.js").Table} table @param {(text: string) => void} warn
   */
  constructor(board, connection, table, warn) {
    this.board = board;
    this.connection = connection;
    this.table = table;
    this.warn = warn;
    this.calls = ["call", "call small"].map((className) => button(className, () => this.call(), "UNO"));
    this.picker = new Picker(
      this.calls[1],
      (way) => this.send(way),
      () => this.refresh(),
    );
    board.arena.append(this.picker.element);
    this.catches = new Catches(this);
    this.aim = new Aim(/** @type {HTMLElement} */ (board.element.parentElement), () =>
      warn(gettext("The table had just changed, so nothing was played.")),
    );
    board.controls.append(el("div", "controls", this.prompt, this.actions), table.you === null ? "" : this.calls[0]);
    board.centre.pile.addEventListener("click", () => this.draw());
    board.hand.element.addEventListener("click", ({ target }) => {
      const card = /** @type {Element} */ (target).closest("button");
      if (card) this.tap(card);
    });
  }

  /** Every frame, also those that are caught up on without being drawn. @param {LiveFrame} frame */
  note({ seq, moved, view, events }) {
    // The call was meant for a play from that hand, on that turn.
    const timedOut = events.some((event) => event.type === "timed_out" && event.seat === view.seat);
    if (timedOut || view.points || String(view.hand) !== this.held) this.armed = false;
    this.held = String(view.hand);
    if (!moved) return;
    this.beforeMove = seq - 1;
    this.aim.moved();
    this.picker.close();
  }

  /** @param {LiveFrame} frame @param {string[]} names */
  show({ seq, view, choices }, names) {
    [this.seq, this.view, this.choices, this.names] = [seq, view, choices, names];
    if (!this.picker.source?.isConnected || view.turn !== view.seat || view.paused) this.picker.close();
    this.refresh();
  }

  refresh() {
    const { view, names } = this;
    if (!view) return;
    const hints = this.table.hints;
    const sent = this.connection.pending.find(({ type }) => MOVES.includes(type));
    setBreakableText(this.prompt, prompt(view, names, hints, this.armed));
    arrange(this.actions, this.actionsFor(view));
    this.prompt.classList.toggle("alone", !this.actions.firstChild);
    this.actions.classList.toggle("sending", Boolean(sent));
    this.board.centre.pile.classList.toggle("fits", hints && this.mayDraw(view) && !offered(view, "play").length);
    this.board.centre.pile.setAttribute("aria-disabled", String(!this.mayDraw(view)));
    const { may_try_draw: drawable, cards } = this.choices;
    this.board.centre.pile.dataset.guard = drawable ? "table" : "none";

    for (const card of this.board.hand.places.values()) {
      if (!view.hand) break;
      const code = card.dataset.holds ?? "";
      const [way] = hints ? waysToLay(this.choices, code, hints) : [];
      card.classList.toggle("fits", Boolean(way));
      card.classList.toggle("jumps", way?.type === "jump_in");
      card.classList.toggle("dim", hints && !way);
      card.classList.toggle("waiting", view.turn !== view.seat && !offered(view, "jump_in").length);
      card.classList.toggle("sent", code === (sent?.card ?? view.drawn));
      card.setAttribute("aria-disabled", String(hints && !way));
      // A twin that takes the place of the card just played is another card.
      card.dataset.means = `${view.hand.filter((held) => held === code).length} ${card === this.picker.source}`;
      card.dataset.guard = hints || cards[code]?.fits ? "" : "table";
    }
    this.showCall(view);
    this.showCatches();
    this.aim.redrawn();
  }

  /** @param {View} view */
  showCall(view) {
    const called = view.seat !== null && view.called[view.seat] && !view.points;
    const owed = offered(view, "uno").length > 0;
    for (const call of this.calls) {
      call.setAttribute("aria-pressed", String(this.armed));
      call.setAttribute("aria-label", called ? gettext("UNO is called") : "UNO");
      call.classList.toggle("called", called);
      call.classList.toggle("owed", this.table.hints && owed);
      call.disabled = Boolean(view.points) || !view.options.length;
      const note = this.armed ? pgettext("UNO button, until the card is played", "ready") : "";
      Object.assign(call.dataset, { note: called ? "✓" : note, means: this.armed, guard: owed ? "none" : "repeat" });
    }
  }

  /** @param {View} view */
  mayDraw(view) {
    // Hiding the button under forced play would be a hint.
    return this.table.hints ? offered(view, "draw").length > 0 : this.choices.may_try_draw;
  }

  /** @param {View} view */
  actionsFor(view) {
    const has = (/** @type {string} */ type) => offered(view, type).length > 0;
    const plain = (/** @type {string} */ type, /** @type {string} */ label, style = "") => {
      const element = this.kept(type, () => button(`button small ${style}`, () => this.send({ type })));
      setText(element, label);
      if (type === "draw" || type === "challenge") element.dataset.guard = "table";
      return element;
    };
    if (view.points) return [];
    if (has("ready")) return [plain("ready", gettext("I'm back"), "sunny")];
    if (has("choose_colour")) {
      return this.swatches("name", offered(view, "choose_colour"), (colour) =>
        this.send({ type: "choose_colour", colour }),
      );
    }
    const actions = [];
    const jumps = this.table.hints ? waysToLay(this.choices, view.top, true) : [];
    if (jumps[0]?.type === "jump_in") {
      if (jumps[0].colour && view.turn !== view.seat) {
        setText(this.prompt, gettext("Jump in with a colour"));
        return this.swatches("jump", jumps, (colour) => this.jump(colour));
      }
      actions.push(this.kept("jump_in", () => button("button small primary", () => this.jump(), gettext("Jump in"))));
    }
    if (this.mayDraw(view)) {
      const owed = interpolate(gettext("Draw %(debt)s"), { debt: view.debt });
      actions.push(plain("draw", view.debt ? owed : pgettext("move", "Draw"), "sunny"));
    }
    if (has("challenge")) actions.push(plain("challenge", pgettext("move", "Challenge")));
    if (has("pass")) actions.push(plain("pass", pgettext("move", "Pass")));
    return actions;
  }

  /** @param {string} name @param {Option[]} ways @param {(colour: string) => void} choose */
  swatches(name, ways, choose) {
    const colours = [...new Set(ways.flatMap((way) => way.colour ?? []))];
    return colours.map((colour) => this.kept(`${name}-${colour}`, () => swatch(colour, () => choose(colour), false)));
  }

  /** @param {string} name @param {() => HTMLButtonElement} make */
  kept(name, make) {
    const element = this.buttons.get(name) ?? make();
    element.dataset.action = name;
    this.buttons.set(name, element);
    return element;
  }

  showCatches() {
    if (this.catches.show()) this.aim.redrawn();
  }

  /** @param {HTMLElement} element a card in the hand */
  tap(element) {
    const { view, names } = this;
    if (!view) return;
    if (this.picker.source === element) return this.picker.close();
    this.picker.close();
    const card = element.dataset.holds ?? "";
    const { reason } = this.choices.cards[card];
    const ways = waysToLay(this.choices, card, this.table.hints);
    if (!ways.length) {
      shake(element);
      if (reason) this.warn(reason);
    } else if (ways.length > 1 && (ways[0].type === "play" || (!this.table.hints && view.turn === view.seat))) {
      const seats = this.board.seats.map(({ number, face }) => ({
        name: names[number],
        count: view.counts[number],
        face,
      }));
      this.picker.open(element, ways, seats);
    } else this.send(quickest(view, ways));
  }

  /** @param {string} [colour] */
  jump(colour) {
    if (!this.view || !this.table.hints) return;
    const ways = offered(this.view, "jump_in").filter((way) => !colour || way.colour === colour);
    if (ways.length) this.send(quickest(this.view, ways));
  }

  /** The server says why, if a draw is not allowed. */
  draw() {
    if (this.view?.options.length) this.send({ type: "draw" });
  }

  /** Calls now if the call is owed, or may be once a play on its way lands. Otherwise it goes with the next play. */
  call() {
    const { view } = this;
    if (!view || view.seat === null || view.points || view.called[view.seat]) return;
    const playing = this.connection.pending.some(({ card }) => card);
    if (playing || offered(view, "uno").length) {
      if (!this.connection.pending.some(({ uno }) => uno)) this.send({ type: "uno" });
      return;
    }
    this.armed = !this.armed;
    this.refresh();
  }

  /**
   * One move at a time, so that a double tap on a slow network is one tap. A move from before the table as it now
   * stands is in nobody's way, though its answer may still be on the wire.
   * @param {Option} option
   */
  send(option) {
    const group = MOVES.includes(option.type) ? MOVES : [option.type];
    const overtaken = group === MOVES ? this.beforeMove : -1;
    if (this.connection.pending.some((sent) => group.includes(sent.type) && sent.seen > overtaken)) return;
    if (group === MOVES) this.picker.close();
    this.connection.send(option.card && this.armed ? { ...option, uno: true } : option, this.seq);
    this.refresh();
  }

  /** A call that went with a refused play waits for the next. @param {Option} command @param {boolean} accepted */
  settled(command, accepted) {
    if (accepted && (command.uno || command.type === "uno")) this.armed = false;
    this.refresh();
  }
}
