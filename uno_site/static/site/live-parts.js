// Fetches a page's `{% live %}` parts again, one request at a time for each.
import { showOffline } from "./site.js";

const PATIENCE_MS = 20_000;
const RETRY_SECONDS = 3;

export class LiveParts {
  /** Parts that must be fetched, with the change that they were told of, if any. @type {Map<string, string>} */
  stale = new Map();
  /** @type {Set<string>} */
  fetching = new Set();
  /** @type {Map<string, number>} */
  nets = new Map();

  constructor() {
    for (const part of this.all()) this.setNet(part);
    document.addEventListener("visibilitychange", () => {
      for (const id of this.stale.keys()) this.catchUp(id);
    });
  }

  all() {
    return [.../** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-live]"))];
  }

  /** @param {string} topic @param {string} change */
  changed(topic, change) {
    for (const part of this.all()) {
      if (part.dataset.live?.split(" ").includes(topic)) this.refresh(part.id, change);
    }
  }

  refreshAll() {
    for (const part of this.all()) this.refresh(part.id);
  }

  /** @param {string} id */
  refresh(id, change = "") {
    this.stale.set(id, change);
    this.catchUp(id);
  }

  /** Pages that loaded together must not poll together. @param {HTMLElement} part */
  setNet({ id, dataset }) {
    clearTimeout(this.nets.get(id));
    const wait = Number(dataset.seconds) * 1000 * (1 + Math.random() / 4);
    this.nets.set(
      id,
      setTimeout(() => this.refresh(id), wait),
    );
  }

  /** @param {string} id */
  async catchUp(id) {
    const [part, change] = [document.getElementById(id), this.stale.get(id)];
    // What everybody shares can wait until somebody looks.
    if (!part || change === undefined || this.fetching.has(id) || (document.hidden && "shared" in part.dataset)) return;
    this.stale.delete(id);
    this.fetching.add(id);
    const retrySeconds = await this.fetch(part, change).catch(() => RETRY_SECONDS);
    showOffline(retrySeconds > 0);
    if (retrySeconds) {
      if (!this.stale.has(id)) this.stale.set(id, change);
      await new Promise((resolve) => setTimeout(resolve, retrySeconds * 1000 * (1 + Math.random())));
    }
    this.fetching.delete(id);
    for (const each of this.all()) if (each.id === id || !this.nets.has(each.id)) this.setNet(each);
    this.catchUp(id);
  }

  /** Gives the seconds after which to try again, or 0. @param {HTMLElement} part @param {string} change */
  async fetch(part, change) {
    /** @type {Record<string, string>} */
    const headers = { "X-Live-Part": part.id, "X-Live-Version": part.dataset.version ?? "" };
    if (change && "shared" in part.dataset) headers["X-Live-Change"] = change;
    document.dispatchEvent(new CustomEvent("live:request", { detail: headers }));
    const patience = new AbortController();
    setTimeout(() => patience.abort(), PATIENCE_MS);
    const answer = await fetch(part.dataset.url ?? "", { headers, signal: patience.signal });
    if (answer.status >= 500 || answer.status === 429)
      return Number(answer.headers.get("Retry-After")) || RETRY_SECONDS;
    const destination = answer.headers.get("HX-Redirect");
    if (destination) location.assign(destination);
    else if (answer.status !== 204) this.swap(part.id, await answer.text());
    return 0;
  }

  /** @param {string} id @param {string} html */
  swap(id, html) {
    const fresh = new DOMParser().parseFromString(html, "text/html").getElementById(id);
    if (!fresh) return location.reload();
    // What is being typed outlives the change.
    for (const field of fresh.querySelectorAll("input")) {
      const old = document.getElementById(field.id);
      if (!(old instanceof HTMLInputElement)) continue;
      if (old.value !== old.defaultValue) field.value = old.value;
      if (old.checked !== old.defaultChecked) field.checked = old.checked;
    }
    const focused = document.activeElement?.id;
    for (const fold of fresh.querySelectorAll("details[id]")) {
      if (document.getElementById(fold.id)?.hasAttribute("open")) fold.setAttribute("open", "");
    }
    document.getElementById(id)?.replaceWith(fresh);
    if (focused && document.activeElement === document.body)
      document.getElementById(focused)?.focus({ preventScroll: true });
    document.dispatchEvent(new Event("live:swapped"));
  }
}
