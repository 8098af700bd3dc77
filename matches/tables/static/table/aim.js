// A tap or a key acts only on what was there when the player decided. Every button on the board passes through here.
//
// A button that has just appeared, moved, been uncovered or changed its meaning is unsettled, and takes no tap until a
// person could have seen it. Its attributes say more:
//   data-means   what it does, if that can change while the element stays
//   data-guard   "table": what it costs depends on the last move, so a move unsettles it too
//                "repeat": the player asked for it and expects it, so only the second half of a double tap is dropped
//                "none": it can cost nothing, and is a race

/** Nobody sees a change and answers it faster. */
const REACTION_MS = 300;
/** The longest gap that systems take for a double tap. */
export const DOUBLE_TAP_MS = 500;
/** A shift this small puts no neighbour under a finger. */
const NUDGE_PX = 6;
const BUTTONS = "button, a[href]";
const COVERS = ".sheet, .drawer, .picker, .toast";

/** @typedef {{x: number, y: number}} Point */
/** @typedef {{means: string, place: number[], covered: boolean, tapsFrom: number, keysFrom: number}} Sighting */

/** When a button that was handed the focus takes Enter. @type {WeakMap<Element, number>} */
const enterFrom = new WeakMap();

/** Moves the focus on the page's own account: an Enter that is on its way was meant for something else. @param {HTMLElement | null | undefined} element */
export function handFocus(element) {
  if (!element) return;
  enterFrom.set(element, performance.now() + DOUBLE_TAP_MS);
  element.focus({ preventScroll: true });
}

/** Left, top, width and height as laid out, so that neither a flight nor scrolling counts. @param {HTMLElement} element */
function placeOf(element) {
  const place = [0, 0, element.offsetWidth, element.offsetHeight];
  for (let box = element; box; box = /** @type {HTMLElement} */ (box.offsetParent)) {
    place[0] += box.offsetLeft;
    place[1] += box.offsetTop;
  }
  return place;
}

/** Where a button is, or where a card in flight will land. @param {HTMLElement} element */
function boxOf(element) {
  const hand = element.closest(".hand");
  if (!hand) return element.getBoundingClientRect();
  const [left, top, width, height] = placeOf(element);
  return new DOMRect(left, top - hand.scrollTop, width, height);
}

/** @param {DOMRect} box @param {Point} point */
function holds({ left, right, top, bottom }, { x, y }) {
  return x > left - NUDGE_PX && x < right + NUDGE_PX && y > top - NUDGE_PX && y < bottom + NUDGE_PX;
}

/** @param {DOMRect} a @param {DOMRect} b */
function overlap(a, b) {
  return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}

/** What lies over the board now. */
function covers() {
  return [...document.querySelectorAll(COVERS)]
    .map((cover) => cover.getBoundingClientRect())
    .filter((box) => box.width);
}

export class Aim {
  /** @type {Map<HTMLElement, Sighting>} */
  seen = new Map();
  movedAt = -Infinity;
  /** When the finger that is down came down. @type {number | null} */
  downAt = null;
  /** The last tap or key that acted. @type {{at: number, point: Point | null, element: Element | null}} */
  last = { at: -Infinity, point: null, element: null };
  /** The window's size at the last look, once the board has been dealt. */
  screen = "";
  /** Nobody has aimed yet at a page that has just opened or turned, and it lays itself out in several steps. */
  unpainted = 0;
  looking = false;
  timer = 0;

  /** @param {HTMLElement} root @param {() => void} missed says that a tap was dropped */
  constructor(root, missed) {
    this.root = root;
    this.missed = missed;
    const capture = { capture: true };
    addEventListener("pointerdown", (event) => this.press(event), capture);
    addEventListener("pointercancel", () => this.release(0), capture);
    addEventListener("click", (event) => this.judge(event), capture);
    root.addEventListener("keydown", (event) => event.repeat && event.key === "Enter" && event.preventDefault());
    const resizes = new ResizeObserver(() => this.look());
    for (const element of [root, ...document.querySelectorAll(`${COVERS}, .hand, .pile`)]) resizes.observe(element);
  }

  /** Somebody has made a move. */
  moved() {
    this.movedAt = performance.now();
  }

  /** Call it on any redraw. It looks once all of that is done. */
  redrawn() {
    if (this.looking) return;
    this.looking = true;
    queueMicrotask(() => this.look());
  }

  look() {
    this.looking = false;
    const [now, before, over] = [performance.now(), this.seen, covers()];
    if (!this.root.dataset.seq) return;
    const screen = `${innerWidth}x${innerHeight}`;
    if (screen !== this.screen) {
      this.unpainted++;
      requestAnimationFrame(() => setTimeout(() => this.unpainted--));
    }
    [this.seen, this.screen] = [new Map(), screen];
    for (const element of /** @type {NodeListOf<HTMLElement>} */ (this.root.querySelectorAll(BUTTONS))) {
      if (!element.offsetWidth) continue;
      const [was, place, box] = [before.get(element), placeOf(element), boxOf(element)];
      const means = element.dataset.means ?? "";
      const covered = !element.closest(COVERS) && over.some((cover) => overlap(cover, box));
      const shifted = was?.place.some((edge, index) => Math.abs(edge - place[index]) > NUDGE_PX);
      let tapsFrom = was?.tapsFrom ?? 0;
      if (!this.unpainted && (was?.means !== means || shifted || (was.covered && !covered))) {
        if (element.dataset.guard !== "repeat") tapsFrom = now + REACTION_MS;
        const { at, point } = this.last;
        if (point && holds(box, point)) tapsFrom = Math.max(tapsFrom, at + DOUBLE_TAP_MS);
      }
      const spent = was?.means !== means && element === this.last.element;
      const keysFrom = spent ? this.last.at + DOUBLE_TAP_MS : (was?.keysFrom ?? 0);
      this.seen.set(element, { means, place, covered, tapsFrom, keysFrom });
    }
    this.mark();
  }

  /** @param {HTMLElement} element @param {boolean} [tapped] or else pressed with a key or by a screen reader */
  settlesAt(element, tapped = true) {
    const { guard } = element.dataset;
    if (guard === "none") return 0;
    const own = this.seen.get(element)?.[tapped ? "tapsFrom" : "keysFrom"] ?? 0;
    return guard === "table" ? Math.max(own, this.movedAt + REACTION_MS) : own;
  }

  /** An unsettled button doesn't light up under a finger either. */
  mark() {
    const now = performance.now();
    const waits = [...this.seen.keys()].map((element) => {
      const wait = this.settlesAt(element) - now;
      element.classList.toggle("unsettled", wait > 0);
      return wait > 0 ? wait : Infinity;
    });
    clearTimeout(this.timer);
    if (waits.some(Number.isFinite)) this.timer = setTimeout(() => this.mark(), Math.min(...waits));
  }

  /** A finger that drums on one spot has still decided only once. @param {PointerEvent} event */
  press(event) {
    const at = event.timeStamp;
    this.downAt = at;
    if (!this.root.contains(/** @type {Node} */ (event.target))) return;
    const [element, sighting] =
      [...this.seen].find(([each]) => at < this.settlesAt(each) && holds(boxOf(each), event)) ?? [];
    if (!element || !sighting || /** @type {Element} */ (event.target).closest(BUTTONS)) return;
    if (this.repeats(at, event)) {
      sighting.tapsFrom = Math.max(sighting.tapsFrom, at + REACTION_MS);
      this.last.at = at;
      this.mark();
    } else if (!sighting.covered) this.missed();
  }

  /** @param {number} at @param {Point | null} point */
  repeats(at, point) {
    const { point: first } = this.last;
    const near = !point || !first || Math.hypot(point.x - first.x, point.y - first.y) < 4 * NUDGE_PX;
    return near && at - this.last.at < DOUBLE_TAP_MS;
  }

  /** When the tap that ends now began. @param {number} now */
  release(now) {
    const at = this.downAt ?? now;
    this.downAt = null;
    return at;
  }

  /** @param {MouseEvent} event */
  judge(event) {
    const point = event.detail ? { x: event.clientX, y: event.clientY } : null;
    const at = point ? this.release(event.timeStamp) : event.timeStamp;
    const element = /** @type {HTMLElement | null} */ (/** @type {Element} */ (event.target).closest(BUTTONS));
    if (element && this.root.contains(element)) {
      // A letter key clicks by script, and names its button wherever the focus is.
      const byFocus = !point && event.isTrusted;
      const stale = at < this.settlesAt(element, Boolean(point)) || (byFocus && at < (enterFrom.get(element) ?? 0));
      if (stale || (point && this.hides(element, point))) {
        event.preventDefault();
        event.stopPropagation();
        if (stale && !this.repeats(at, point)) this.missed();
        return;
      }
    }
    this.last = { at, point, element };
  }

  /** Whether the tap met something that lets taps through, or a card flying past. @param {HTMLElement} element @param {Point} point */
  hides(element, point) {
    if (element.closest(COVERS)) return false;
    const passing = element.matches(".hand-card") && element.getAnimations().length && !holds(boxOf(element), point);
    return passing || covers().some((cover) => overlap(cover, new DOMRect(point.x, point.y)));
  }
}
