// Chat, moves, scores, rules and settings: beside the table on a wide screen, and over it on a phone.
import { byId } from "./dom.js";

export class Drawer {
  element = byId("drawer");
  tabs = /** @type {HTMLElement[]} */ ([...this.element.querySelectorAll("[role=tab]")]);

  constructor() {
    for (const opener of document.querySelectorAll("[data-opens]")) {
      const name = opener.getAttribute("data-opens") ?? "";
      opener.addEventListener("click", () => {
        const again = !this.element.contains(opener) && this.element.classList.contains("open") && this.shows(name);
        if (again) this.close();
        else this.open(name);
      });
    }
    byId("close-drawer").addEventListener("click", () => this.close());
    this.tabs[0].parentElement?.addEventListener("keydown", ({ key, target }) => {
      const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
      if (!step) return;
      const tab = this.tabs.at((this.tabs.indexOf(/** @type {HTMLElement} */ (target)) + step) % this.tabs.length);
      tab?.focus();
      tab?.click();
    });
  }

  /** @param {string} name @param {boolean} [focus] */
  open(name, focus = false) {
    this.element.classList.add("open");
    for (const tab of this.tabs) {
      const chosen = tab.dataset.opens === name;
      tab.setAttribute("aria-selected", String(chosen));
      tab.tabIndex = chosen ? 0 : -1;
      byId(`pane-${tab.dataset.opens}`).hidden = !chosen;
    }
    const pane = byId(`pane-${name}`);
    pane.dispatchEvent(new Event("shown"));
    if (focus) /** @type {HTMLElement} */ (pane.querySelector("input[type=text]") ?? pane).focus();
  }

  close() {
    this.element.classList.remove("open");
  }

  /** @param {string} name */
  shows(name) {
    return byId(`pane-${name}`).offsetParent !== null;
  }
}
