// The match's socket. It resumes where it stopped, and sends unanswered commands again under the same id, so that
// nothing is lost or played twice.
import { recall, remember } from "./stored.js";

const PING_AFTER_MS = 5000;
const ANSWER_WITHIN_MS = 5000;
const RESEND_AFTER_MS = 1500;
const LONGEST_RETRY_MS = 4000;
const CROWDED_RETRY_MS = 15000;
const FINAL_CODES = [4400, 4401, 4404];
const CROWDED = 4429;

/** @typedef {import("./types.js").Option & {id: string, seen: number}} Command */
/** @typedef {import("./types.js").LiveFrame} LiveFrame */
/** @typedef {import("./types.js").SocialFrame} SocialFrame */
/** @typedef {{code: string, message: string}} Refusal */
/** @typedef {{reply: string} & ({seq: number} | Refusal)} Reply */

/**
 * @typedef {object} Listener
 * @property {(frame: LiveFrame) => void} frame each sequence number, once and in order
 * @property {(frame: SocialFrame) => void} social
 * @property {(command: Command, refusal: Refusal | null) => void} settled
 * @property {(status: "live" | "reconnecting" | "closed", reason?: string) => void} status
 */

/** Pages on plain HTTP have no `crypto.randomUUID`. */
export function newId() {
  return Array.from(crypto.getRandomValues(new Uint32Array(3)), (part) => part.toString(36)).join("");
}

export class Connection {
  /** @type {WebSocket | null} */
  socket = null;
  live = false;
  closed = false;
  failures = 0;
  retry = 0;
  /** Why the server is about to hang up, if it has said. */
  farewell = "";
  heardAt = 0;
  /** When we last asked for a sign of life that has yet to come. @type {number | null} */
  askedAt = null;
  /** The server's clock minus ours, as recent messages gave it. @type {number[]} */
  offsets = [];
  /** The sequence numbers of accepted commands whose frames are still on their way. @type {Map<string, number>} */
  accepted = new Map();

  /** @param {string} path with a query @param {number} after @param {number} now @param {Listener} listener */
  constructor(path, after, now, listener) {
    this.path = path;
    this.seq = after;
    this.listener = listener;
    this.offset = now - Date.now();
    this.key = `pending.${path.split("?")[0]}`;
    /** @type {Command[]} */
    this.pending = recall("sessionStorage", this.key, []);
    setInterval(() => this.watch(), 1000);
    addEventListener("online", () => this.wake());
    addEventListener("offline", () => this.ask());
    addEventListener("pageshow", () => this.wake());
    document.addEventListener("visibilitychange", () => document.hidden || this.wake());
    this.open();
  }

  /** The server's time, in milliseconds. */
  now() {
    return Date.now() + this.offset;
  }

  /** @param {import("./types.js").Option} option @param {number} seen */
  send(option, seen) {
    const command = { ...option, id: newId(), seen };
    this.pending.push(command);
    remember("sessionStorage", this.key, this.pending);
    this.write(command);
  }

  open() {
    clearTimeout(this.retry);
    const scheme = location.protocol === "https:" ? "wss" : "ws";
    const socket = new WebSocket(`${scheme}://${location.host}${this.path}&after=${this.seq}`);
    this.socket = socket;
    this.askedAt = Date.now();
    socket.onopen = () => {
      for (const command of this.pending) this.write(command);
    };
    socket.onmessage = ({ data }) => this.hear(JSON.parse(data));
    socket.onclose = ({ code }) => this.drop(code);
  }

  /** @param {object} message */
  write(message) {
    if (this.socket?.readyState !== WebSocket.OPEN) return;
    this.askedAt ??= Date.now();
    this.socket.send(JSON.stringify(message));
  }

  /** @param {LiveFrame | SocialFrame | Reply | Refusal | {now: number}} message */
  hear(message) {
    [this.heardAt, this.askedAt] = [Date.now(), null];
    if ("code" in message && !("reply" in message)) {
      this.farewell = message.message;
      return;
    }
    if (!this.live) {
      [this.live, this.failures, this.offsets] = [true, 0, []];
      this.listener.status("live");
    }
    if ("reply" in message) this.answer(message);
    else if ("events" in message) this.advance(message);
    else if ("now" in message) {
      // Delay only ever makes the server's clock look earlier, so the latest-looking sample is the truest.
      this.offsets = [...this.offsets.slice(-3), message.now - Date.now()];
      this.offset = Math.max(...this.offsets);
    } else this.listener.social(message);
  }

  /** @param {LiveFrame} frame */
  advance(frame) {
    // Only a server that was restored from a backup goes back in time, and then all that the page shows is wrong.
    if (frame.seq <= this.seq) return location.reload();
    this.seq = frame.seq;
    this.listener.frame(frame);
    for (const command of this.pending) {
      if ((this.accepted.get(command.id) ?? Infinity) <= this.seq) this.settle(command, null);
    }
  }

  /** @param {Reply} answer */
  answer(answer) {
    const command = this.pending.find(({ id }) => id === answer.reply);
    if (!command) return;
    if ("seq" in answer) {
      if (answer.seq <= this.seq) this.settle(command, null);
      else this.accepted.set(command.id, answer.seq);
    } else if (answer.code === "unavailable") {
      this.listener.status("reconnecting", answer.message);
      this.live = false;
      setTimeout(() => this.pending.includes(command) && this.write(command), RESEND_AFTER_MS);
    } else this.settle(command, { code: answer.code, message: answer.message });
  }

  /** @param {Command} command @param {Refusal | null} refusal */
  settle(command, refusal) {
    this.pending = this.pending.filter((other) => other !== command);
    this.accepted.delete(command.id);
    remember("sessionStorage", this.key, this.pending);
    this.listener.settled(command, refusal);
  }

  ask() {
    this.write({ type: "ping" });
  }

  /** A socket can die without closing, as when a phone sleeps or changes network: only silence tells. */
  watch() {
    if (!this.socket) return;
    if (this.askedAt === null) {
      if (Date.now() - this.heardAt > PING_AFTER_MS) this.ask();
    } else if (Date.now() - this.askedAt > ANSWER_WITHIN_MS * (1 + Math.min(this.failures, 2))) this.drop();
  }

  wake() {
    if (this.closed) return;
    const slept = this.live && Date.now() - this.heardAt > PING_AFTER_MS + ANSWER_WITHIN_MS;
    if (slept) this.drop();
    if (this.socket) this.ask();
    else this.open();
  }

  /** @param {number} [code] */
  drop(code = 0) {
    if (this.socket) {
      this.socket.onopen = this.socket.onmessage = this.socket.onclose = null;
      this.socket.close();
    }
    [this.socket, this.live, this.closed] = [null, false, FINAL_CODES.includes(code)];
    this.listener.status(this.closed ? "closed" : "reconnecting", this.farewell);
    this.farewell = "";
    if (this.closed) return;
    const wait = code === CROWDED ? CROWDED_RETRY_MS : Math.min(LONGEST_RETRY_MS, 250 * 2 ** this.failures++);
    this.retry = setTimeout(() => this.open(), wait * (0.5 + Math.random() / 2));
  }
}
