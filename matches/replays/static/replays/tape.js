// A match's frames, fetched a page at a time and kept, so that seeking is a look-up.
import { gettext } from "../site/i18n.js";

/** @template {{seq: number}} Item */
export class Tape {
  /** @type {Map<number, Item>} */
  items = new Map();
  /** @type {Map<number, Promise<void>>} */
  #asked = new Map();
  /** @type {Set<number>} */
  #arrived = new Set();

  /**
   * @param {string} url
   * @param {Record<string, string>} query
   * @param {{head: number, pageSize: number}} match
   * @param {() => void} onPage
   */
  constructor(url, query, { head, pageSize }, onPage) {
    this.url = new URL(url, location.href);
    for (const [name, value] of Object.entries(query)) this.url.searchParams.set(name, value);
    this.head = head;
    this.pageSize = pageSize;
    this.onPage = onPage;
  }

  get complete() {
    return this.#arrived.size * this.pageSize >= this.head;
  }

  /** Resolves once the page that holds `seq` is here. A page that failed is asked for afresh. @param {number} seq */
  load(seq) {
    const page = Math.floor((seq - 1) / this.pageSize);
    const asked = this.#asked.get(page) ?? this.#fetch(page);
    this.#asked.set(page, asked);
    return asked;
  }

  /** One page at a time, so that a seek never queues behind many. @param {() => boolean} wanted */
  async loadAll(wanted) {
    for (let seq = 1; seq <= this.head && wanted(); seq += this.pageSize) await this.load(seq);
  }

  /** What has arrived, in order. @param {number} first @param {number} last */
  between(first, last) {
    const found = [];
    for (let seq = first; seq <= last; seq++) {
      const item = this.items.get(seq);
      if (item) found.push(item);
    }
    return found;
  }

  /** @param {number} page */
  async #fetch(page) {
    const url = new URL(this.url);
    url.searchParams.set("after", String(page * this.pageSize));
    const body = await fetch(url)
      .then((response) => response.json())
      .catch(() => ({}));
    if (!body.results) {
      this.#asked.delete(page);
      throw new Error(body.message ?? gettext("Can't reach the server. Trying again…"));
    }
    for (const item of body.results) this.items.set(item.seq, item);
    this.#arrived.add(page);
    this.onPage();
  }
}
