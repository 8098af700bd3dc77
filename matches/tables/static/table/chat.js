// Table chat and quick reactions. Muting happens in this browser alone, so nobody learns of it.
import { gettext, interpolate } from "../site/i18n.js";
import { newId } from "./connection.js";
import { arrange, byId, el, setText } from "./dom.js";
import { request } from "./requests.js";
import { preference, recall, remember } from "./stored.js";

/** @typedef {import("./types.js").ChatMessage} Message */

export class Chat {
  /** @type {Map<number, {message: Message, line: HTMLElement}>} */
  heard = new Map();
  /** An answer that was on its way must not bring one back. @type {Set<number>} */
  deleted = new Set();
  enabled = preference("show-chat");
  list = byId("messages");
  unread = 0;
  /** @type {string[]} */
  names = [];
  /** @type {number | null} */
  you = null;

  /** @param {string} url @param {import("./board.js").Board} board @param {import("./drawer.js").Drawer} drawer */
  constructor(url, board, drawer) {
    this.url = url;
    this.board = board;
    this.drawer = drawer;
    this.key = `muted.${location.pathname}`;
    this.muted = new Set(recall("localStorage", this.key, /** @type {number[]} */ ([])));
    this.enabled.addEventListener("change", () => this.draw());
    byId("pane-chat").addEventListener("shown", () => this.draw());
    for (const element of document.querySelectorAll("[data-reaction]")) {
      element.addEventListener("click", async () => {
        if (await this.post({ id: newId(), reaction: element.getAttribute("data-reaction") })) drawer.close();
      });
    }
    const input = /** @type {HTMLInputElement | null} */ (document.getElementById("chat-text"));
    let draft = { id: "", text: "" };
    input?.form?.addEventListener("submit", async (event) => {
      event.preventDefault();
      const text = input.value;
      if (!text.trim()) return;
      // The same words keep their id until they are through, so that sending them again can't say them twice.
      if (draft.text !== text) draft = { id: newId(), text };
      if (!(await this.post(draft))) return;
      draft = { id: "", text: "" };
      if (input.value.startsWith(text)) input.value = input.value.slice(text.length);
    });
  }

  /** @param {import("./types.js").Table} table */
  seat({ players, you }) {
    [this.names, this.you] = [players.map(({ name }) => name), you];
    const switches = players.map(({ name, bot }, seat) => {
      if (bot || seat === you) return null;
      const box = Object.assign(document.createElement("input"), { type: "checkbox", checked: this.muted.has(seat) });
      box.addEventListener("change", () => {
        if (!this.muted.delete(seat)) this.muted.add(seat);
        remember("localStorage", this.key, [...this.muted]);
        this.draw();
      });
      return el("label", "switch", box, interpolate(gettext("Mute %(name)s"), { name }));
    });
    if (!byId("mutes").firstChild) byId("mutes").append(...switches.filter((label) => label !== null));
  }

  async load() {
    // If this fails, the next connection asks again.
    const before = [...this.heard.keys()];
    /** @type {{results?: Message[]}} */
    const { results } = await request(this.url).catch(() => ({}));
    if (!results) return;
    for (const id of before) if (!results.some((message) => message.id === id)) this.forget(id);
    for (const message of results) this.keep(message);
    this.draw();
  }

  /** @param {object} body */
  async post(body) {
    const problem = byId("chat-problem");
    try {
      this.hear(await request(this.url, body));
      problem.hidden = true;
    } catch (error) {
      problem.hidden = false;
      setText(problem, /** @type {Error} */ (error).message);
    }
    return problem.hidden;
  }

  /** Returns whether it is new. @param {Message} message */
  keep(message) {
    if (this.heard.has(message.id) || this.deleted.has(message.id)) return false;
    const line = el(
      "li",
      "",
      el("b", "", el("bdi", "", this.names[message.seat])),
      " ",
      el("bdi", "", wordsOf(message)),
    );
    const flag = document.querySelector("template#flag");
    if (flag instanceof HTMLTemplateElement && message.seat !== this.you) {
      const link = /** @type {HTMLAnchorElement} */ (document.importNode(flag.content, true).firstChild);
      link.search += `${link.search && "&"}message=${message.id}`;
      line.append(link);
    }
    this.heard.set(message.id, { message, line });
    return true;
  }

  /** Staff have deleted it. @param {number} id */
  forget(id) {
    const message = this.heard.get(id)?.message;
    const bubble = message && this.board.seats[message.seat]?.element.querySelector(".seat-bubble");
    if (message && bubble?.textContent === wordsOf(message)) bubble?.remove();
    this.heard.delete(id);
    this.deleted.add(id);
    this.draw();
  }

  /** @param {Message} message */
  hear(message) {
    if (!this.keep(message) || !this.audible(message)) return;
    this.board.seats[message.seat]?.say(wordsOf(message), message.reaction ? "reaction" : "speech");
    if (message.text) this.unread++;
    this.draw();
  }

  /** @param {Message} message */
  audible({ seat }) {
    return this.enabled.checked && !this.muted.has(seat);
  }

  draw() {
    const shown = [...this.heard.values()].filter(({ message }) => this.audible(message));
    arrange(
      this.list,
      shown.sort((a, b) => a.message.id - b.message.id).map(({ line }) => line),
    );
    byId("chat-empty").hidden = shown.length > 0;
    this.list.parentElement?.scrollTo(0, this.list.scrollHeight);
    if (this.drawer.shows("chat")) this.unread = 0;
    for (const badge of document.querySelectorAll(".unread")) setText(badge, this.unread ? String(this.unread) : "");
  }
}

/** @param {Message} message */
function wordsOf({ text, reaction }) {
  return text || JSON.parse(byId("reaction-faces").textContent ?? "{}")[reaction] || "";
}
