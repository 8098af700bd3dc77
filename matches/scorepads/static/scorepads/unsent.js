// Rounds that the server has yet to take. They are kept in the browser and sent in order, until each has an answer.
import { recall, remember } from "../table/stored.js";

/** @typedef {number | string[] | null} Hand */
/**
 * @typedef {object} Entry
 * @property {string} id
 * @property {number} round
 * @property {number} winner
 * @property {Hand[]} hands
 * @property {number} [seen] set on a correction
 * @property {{code: string, message: string}} [refusal] it then waits for the scorer, and so do those behind it
 */
/** @typedef {(entry: Entry) => Promise<{status: number, body: any}>} Send */

const LONGEST_WAIT_MS = 8000;

export class Unsent {
  /** @type {Entry[]} */
  entries = [];
  failures = 0;
  isSending = false;
  timer = 0;

  /** `changed` is given the server's answer, if that was the cause. @param {string} key @param {Send} send @param {(answer?: any) => void} changed */
  constructor(key, send, changed) {
    this.key = key;
    this.send = send;
    this.changed = changed;
    this.read();
  }

  /** Another tab may have changed them. */
  read() {
    this.entries = recall("localStorage", this.key, this.entries);
    return this.entries;
  }

  /** @param {(entries: Entry[]) => Entry[]} change @param {any} [answer] */
  update(change, answer) {
    this.entries = change(this.read());
    remember("localStorage", this.key, this.entries);
    this.changed(answer);
    this.flush();
  }

  /** Adds it, or puts it in the place of the entry with its id. @param {Entry} entry */
  put(entry) {
    const isIt = (/** @type {Entry} */ { id }) => id === entry.id;
    this.update((all) => (all.some(isIt) ? all.map((each) => (isIt(each) ? entry : each)) : [...all, entry]));
  }

  /** @param {Entry} entry @param {any} [answer] */
  remove({ id }, answer) {
    this.update((all) => all.filter((each) => each.id !== id), answer);
  }

  /** Sends the first entry as this round, and those behind it as the next ones. @param {number} round */
  renumberFrom(round) {
    let next = round;
    this.update((all) =>
      all.map(({ refusal, seen, ...entry }, index) =>
        index && seen !== undefined ? { ...entry, seen } : { ...entry, round: next++ },
      ),
    );
  }

  async flush() {
    const [entry] = this.read();
    if (this.isSending || !entry || entry.refusal) return;
    clearTimeout(this.timer);
    this.isSending = true;
    const { status, body } = await this.send(entry).catch(() => ({ status: 0, body: null }));
    this.isSending = false;
    const isAnswered = status > 0 && status < 500 && status !== 429;
    this.failures = isAnswered ? 0 : this.failures + 1;
    if (!isAnswered) {
      this.timer = setTimeout(() => this.flush(), Math.min(LONGEST_WAIT_MS, 500 * 2 ** this.failures));
      this.changed();
    } else if (status < 300) this.remove(entry, body);
    else this.update((all) => all.map((each) => (each.id === entry.id ? { ...each, refusal: body } : each)), body);
  }
}
