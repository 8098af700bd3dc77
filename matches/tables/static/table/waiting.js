// The sheet that lies on a tournament's or the queue's table until its first deal.
import { gettext, interpolate, pgettext } from "../site/i18n.js";
import { byId, el, setText } from "./dom.js";
import { ownRandomness } from "./randomness.js";

export class Waiting {
  sheet = byId("waiting-sheet");
  /** When the wait for those who are missing ends. @type {number | null} */
  until = null;

  /** @param {string | null} entropy the seat's own so far, if seated @param {import("./connection.js").Connection} connection */
  constructor(entropy, connection) {
    this.connection = connection;
    this.unsent = entropy === "" ? ownRandomness() : "";
    if (entropy !== null) setText(byId("my-entropy"), entropy || this.unsent);
    setText(byId("last-move"), gettext("Not dealt yet"));
    this.ticking = setInterval(() => this.tick(), 250);
  }

  /** @param {import("./types.js").Table} table */
  show({ waiting, players, you }) {
    if (!waiting) return;
    const absent = waiting.absent.filter((seat) => seat !== you);
    this.until = absent.length && !waiting.paused ? waiting.until : null;
    let title = absent.length ? gettext("Waiting for players") : gettext("The cards are about to be dealt");
    if (waiting.paused) title = gettext("The organiser has paused the match.");
    setText(byId("waiting-title"), title);
    const rows = players.map(({ name }, seat) => {
      let badge = el("span", "badge success", pgettext("seat", "Ready"));
      if (absent.includes(seat)) badge = el("span", "badge warning", gettext("Not here yet"));
      if (waiting.left.includes(seat)) badge = el("span", "badge", pgettext("seat", "Left"));
      return el("li", seat === you ? "own" : "", el("bdi", "placed", name), badge);
    });
    byId("waiting-players").replaceChildren(...rows);
    this.tick();
  }

  connected() {
    if (this.unsent) this.connection.write({ type: "entropy", entropy: this.unsent });
  }

  tick() {
    const seconds = Math.max(0, Math.ceil(((this.until ?? 0) - this.connection.now()) / 1000));
    const time = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
    const text = interpolate(gettext("Dealing in %(time)s, or once all are here."), { time });
    setText(byId("waiting-clock"), this.until === null ? "" : text);
  }

  close() {
    clearInterval(this.ticking);
    this.unsent = "";
    this.sheet.hidden = true;
  }
}
