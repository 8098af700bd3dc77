// The keyboard. Everything can also be reached with Tab and Enter; these are the short ways.
import { handFocus } from "./aim.js";
import { preference } from "./stored.js";

/** @type {Record<string, string>} */
const BUTTONS = {
  p: "[data-action=pass]",
  x: "[data-action=challenge]",
  n: "[data-action=ready]",
};

/** @param {ParentNode} within @param {string} selector */
function shown(within, selector) {
  return /** @type {HTMLElement[]} */ ([...within.querySelectorAll(selector)]).filter((found) => found.offsetParent);
}

/** @param {HTMLElement[]} elements @param {number} step @param {HTMLElement} [first] */
function moveFocus(elements, step, first = elements[0]) {
  const index = elements.indexOf(/** @type {HTMLElement} */ (document.activeElement));
  (index < 0 ? first : elements.at((index + step) % elements.length))?.focus();
}

/** @param {import("./controls.js").Controls} controls @param {import("./drawer.js").Drawer} [drawer] */
export function listenToKeys(controls, drawer) {
  const { board, picker } = controls;
  const letters = preference("shortcuts");

  /** Left and right walk the hand; up and down visit only the cards that fit. @param {string} key */
  function arrow(key) {
    const step = key === "ArrowLeft" || key === "ArrowUp" ? -1 : 1;
    if (picker.source) return moveFocus(shown(picker.choices, "button"), step);
    const [cards, fitting] = [shown(board.hand.element, "button"), shown(board.hand.element, ".fits")];
    const vertical = key === "ArrowUp" || key === "ArrowDown";
    moveFocus(vertical && fitting.length ? fitting : cards, step, fitting[0] ?? cards[0]);
  }

  /** A catch that is a guess can cost cards, so the key only goes to its button. */
  function accuse() {
    const [sure] = shown(board.arena, ".catch.sure");
    if (sure) sure.click();
    else moveFocus(shown(board.arena, ".catch"), 1);
  }

  /** @type {Record<string, () => void>} */
  const commands = {
    d: () => board.centre.pile.click(),
    u: () => controls.calls[0].click(),
    j: () => controls.jump(),
    c: accuse,
    t: () => drawer?.open("chat", true),
    m: () => drawer?.open("moves", true),
    s: () => drawer?.open("scores", true),
    "?": () => drawer?.open("more", true),
  };

  document.addEventListener("keydown", (event) => {
    const target = /** @type {HTMLElement} */ (event.target);
    if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing || !event.key) return;
    if (event.key === "Escape") {
      if (picker.source) return picker.close();
      drawer?.close();
      if (drawer?.element.contains(target)) arrow("ArrowRight");
      return;
    }
    if (target.matches("input:not([type=checkbox]), textarea, select")) return;
    if (event.key.startsWith("Arrow")) {
      if (drawer?.element.contains(target) || target.closest(".sheet")) return;
      event.preventDefault();
      return arrow(event.key);
    }
    const key = event.key.toLowerCase();
    if (!letters.checked || event.repeat || !/^[a-z1-4?]$/.test(key)) return;
    const [found] = shown(picker.source ? picker.element : document, BUTTONS[key] ?? `[data-key="${key}"]`);
    if (!found && !commands[key]) return;
    event.preventDefault();
    if (found) found.click();
    else commands[key]();
  });
}

/**
 * Runs a redraw. If that takes away the card or button in focus, the focus goes to the nearest card.
 * @param {import("./board.js").Board} board @param {() => void} redraw
 */
export function keepingFocus(board, redraw) {
  const focused = /** @type {HTMLElement} */ (document.activeElement);
  const inside = board.element.parentElement?.contains(focused);
  const index = [...board.hand.places.values()].indexOf(focused);
  redraw();
  if (!inside || (focused.isConnected && focused.offsetParent)) return;
  const cards = shown(board.hand.element, "button");
  handFocus(cards[Math.max(0, Math.min(index, cards.length - 1))]);
}
